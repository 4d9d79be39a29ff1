//! Which screen is up, and what the keys do there.

use macroquad::input::KeyCode;
use platformer::level::MAP;
use platformer::player::Input;
use platformer::world::World;
use statemachine::{Next, machine};

use crate::draw;

#[machine(update(input: Input), event(key: KeyCode), render())]
pub enum Screen {
    #[state(initial, goto(Playing), quit)]
    Title,
    #[state(push(Paused, Won))]
    Playing { world: Box<World> },
    #[state(transparent, pop, reset(Playing, Title))]
    Paused,
    #[state(transparent, reset(Playing, Title))]
    Won { seconds: f32 },
}

impl Playing {
    fn new(map: &str) -> Self {
        Self { world: Box::new(World::new(map)) }
    }
}

impl ScreenHooks for Title {
    fn event(&mut self, key: KeyCode) -> Next<Screen, Self> {
        match key {
            KeyCode::Enter => Next::goto(Playing::new(MAP)),
            KeyCode::Escape => Next::quit(),
            _ => Next::pass(),
        }
    }

    fn render(&self) {
        draw::dialog(
            "Platformer",
            &[
                "Collect every coin, then reach the flag.",
                "Arrows or A, D: walk   Space: jump   Esc: pause",
                "Enter: play   Esc: quit",
            ],
        );
    }
}

impl ScreenHooks for Playing {
    fn update(&mut self, input: Input) -> Next<Screen, Self> {
        self.world.tick(input);
        if self.world.is_won() {
            let seconds = self.world.seconds;
            Next::push(Won { seconds })
        } else {
            Next::stay()
        }
    }

    fn event(&mut self, key: KeyCode) -> Next<Screen, Self> {
        match key {
            KeyCode::Escape => Next::push(Paused),
            _ => Next::pass(),
        }
    }

    fn render(&self) {
        draw::world(&self.world);
    }
}

// `transparent` lets only render hooks through, so the game below shows but stands still.
impl ScreenHooks for Paused {
    fn event(&mut self, key: KeyCode) -> Next<Screen, Self> {
        match key {
            KeyCode::Escape => Next::pop(),
            KeyCode::R => Next::reset(Playing::new(MAP)),
            KeyCode::Q => Next::reset(Title),
            _ => Next::pass(),
        }
    }

    fn render(&self) {
        draw::dialog("Paused", &["Esc: resume   R: restart   Q: title"]);
    }
}

impl ScreenHooks for Won {
    fn event(&mut self, key: KeyCode) -> Next<Screen, Self> {
        match key {
            KeyCode::Enter => Next::reset(Playing::new(MAP)),
            KeyCode::Q => Next::reset(Title),
            _ => Next::pass(),
        }
    }

    fn render(&self) {
        let time = format!("It took you {:.1} seconds.", self.seconds);
        draw::dialog("You win!", &[&time, "Enter: play again   Q: title"]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: Input = Input { direction: 1.0, jump: false };

    fn playing(map: &str) -> ScreenMachine {
        ScreenMachine::from_stack([Screen::from(Playing::new(map))]).unwrap()
    }

    fn seconds(game: &ScreenMachine) -> f32 {
        game.find::<Playing>().unwrap().world.seconds
    }

    fn visible(game: &ScreenMachine) -> Vec<ScreenId> {
        game.visible().map(Screen::id).collect()
    }

    #[test]
    fn a_paused_game_shows_but_stands_still() {
        let mut game = playing(MAP);
        game.event(KeyCode::Escape);
        game.update(RIGHT);
        assert_eq!(visible(&game), [ScreenId::Playing, ScreenId::Paused]);
        assert_eq!(seconds(&game), 0.0);

        game.event(KeyCode::Escape);
        game.update(RIGHT);
        assert_eq!(visible(&game), [ScreenId::Playing]);
        assert!(seconds(&game) > 0.0);
    }

    #[test]
    fn a_win_offers_a_fresh_game() {
        let mut game = playing("PF\n##");
        for _ in 0..20 {
            game.update(RIGHT);
        }
        assert_eq!(visible(&game), [ScreenId::Playing, ScreenId::Won]);

        game.event(KeyCode::Enter);
        assert_eq!(visible(&game), [ScreenId::Playing]);
        assert_eq!(seconds(&game), 0.0);
    }

    #[test]
    fn the_way_out_leads_through_the_title() {
        let mut game = ScreenMachine::start(Title);
        for key in [KeyCode::Enter, KeyCode::Escape, KeyCode::Q] {
            game.event(key);
        }
        assert_eq!(visible(&game), [ScreenId::Title]);
        assert!(!game.event(KeyCode::Escape).is_running());
    }
}
