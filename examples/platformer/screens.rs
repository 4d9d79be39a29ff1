//! Which screen is up, and what the keys do there.

use macroquad::input::KeyCode;
use platformer::hero::{Button, Input};
use platformer::world::World;
use statemachine::{AnyState, Next, Status, machine};

use crate::draw;

#[machine(
    update(input: Input),
    event(key: KeyCode),
    render(game: &ScreenMachine),
    decide(),
    any(push(Console)),
)]
pub enum Screen {
    #[state(initial, goto(Playing), quit)]
    Title,
    #[state(push(Paused, Over))]
    Playing { world: Box<World> },
    #[state(transparent, pop, reset(Playing, Title))]
    Paused,
    #[state(transparent, reset(Playing, Title))]
    Over { won: bool, seconds: f32 },
    /// Opens over any screen, and stays open while the screens under it run and change.
    #[state(transparent, through(update, event), pop)]
    Console,
}

pub const JUMP_KEYS: [KeyCode; 3] = [KeyCode::Space, KeyCode::Up, KeyCode::W];

pub fn press(game: &mut ScreenMachine, key: KeyCode) {
    // The push is refused while the console is open, and the key then goes on to close it.
    if key != KeyCode::Tab || game.apply(AnyState::push(Console)) == Status::Refused {
        game.event(key);
    }
}

impl Playing {
    fn new() -> Self {
        Self { world: Box::new(World::new(fastrand::u64(..))) }
    }
}

impl ScreenHooks for Title {
    fn event(&mut self, key: KeyCode) -> Next<Screen, Self> {
        match key {
            KeyCode::Enter => Next::goto(Playing::new()),
            KeyCode::Escape => Next::quit(),
            _ => Next::pass(),
        }
    }

    fn render(&self, _: &ScreenMachine) {
        draw::scenery();
        draw::dialog(
            "The Moon Golem",
            &[
                "Arrows: run   Space: jump   X: attack   C: dash",
                "Keep out of the red, or dash through it.",
                "Enter: fight   Tab: console   Esc: quit",
            ],
        );
    }
}

impl ScreenHooks for Playing {
    fn decide(&mut self) -> Next<Screen, Self> {
        let World { hero, boss, arena } = &*self.world;
        if hero.is_running() && boss.is_running() {
            Next::stay()
        } else {
            Next::push(Over { won: hero.is_running(), seconds: arena.seconds })
        }
    }

    fn update(&mut self, input: Input) -> Next<Screen, Self> {
        self.world.tick(input);
        Next::stay()
    }

    fn event(&mut self, key: KeyCode) -> Next<Screen, Self> {
        self.world.press(match key {
            KeyCode::X | KeyCode::J => Button::Attack,
            KeyCode::C | KeyCode::K => Button::Dash,
            _ if JUMP_KEYS.contains(&key) => Button::Jump,
            KeyCode::Escape => return Next::push(Paused),
            _ => return Next::pass(),
        });
        Next::stay()
    }

    fn render(&self, _: &ScreenMachine) {
        draw::world(&self.world);
    }
}

// `transparent` lets only render hooks through, so the game below shows but stands still.
impl ScreenHooks for Paused {
    fn event(&mut self, key: KeyCode) -> Next<Screen, Self> {
        match key {
            KeyCode::Escape => Next::pop(),
            KeyCode::R => Next::reset(Playing::new()),
            KeyCode::Q => Next::reset(Title),
            _ => Next::pass(),
        }
    }

    fn render(&self, _: &ScreenMachine) {
        draw::dialog("Paused", &["Esc: resume   R: restart   Q: title"]);
    }
}

impl ScreenHooks for Over {
    fn event(&mut self, key: KeyCode) -> Next<Screen, Self> {
        match key {
            KeyCode::Enter => Next::reset(Playing::new()),
            KeyCode::Q => Next::reset(Title),
            _ => Next::pass(),
        }
    }

    fn render(&self, _: &ScreenMachine) {
        let heading = if self.won { "The golem falls" } else { "You fall" };
        let time = format!("The fight took {:.1} seconds.", self.seconds);
        draw::dialog(heading, &[&time, "Enter: fight again   Q: title"]);
    }
}

impl ScreenHooks for Console {
    fn event(&mut self, key: KeyCode) -> Next<Screen, Self> {
        if key == KeyCode::Tab { Next::pop() } else { Next::pass() }
    }

    fn render(&self, game: &ScreenMachine) {
        draw::console(game, game.find::<Playing>().map(|playing| &*playing.world));
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{Enter, Escape, Q, Tab};
    use platformer::TICK;
    use platformer::hero::HeroId;

    use super::*;

    fn after(keys: &[KeyCode]) -> ScreenMachine {
        let mut game = ScreenMachine::start(Title);
        for &key in keys {
            press(&mut game, key);
        }
        game
    }

    fn wait(game: &mut ScreenMachine, seconds: f32) {
        for _ in 0..(seconds / TICK) as u32 {
            game.update(Input::default());
        }
    }

    fn world(game: &mut ScreenMachine) -> &mut World {
        &mut game.find_mut::<Playing>().unwrap().world
    }

    fn visible(game: &ScreenMachine) -> Vec<&str> {
        game.visible().map(|screen| screen.id().name()).collect()
    }

    #[test]
    fn a_paused_game_shows_but_stands_still() {
        let mut game = after(&[Enter, Escape]);
        wait(&mut game, 1.0);
        assert_eq!(visible(&game), ["Playing", "Paused"]);
        assert_eq!(world(&mut game).arena.seconds, 0.0);

        press(&mut game, Escape);
        wait(&mut game, 1.0);
        assert!(world(&mut game).arena.seconds > 0.0);
    }

    #[test]
    fn the_keys_reach_the_hero_even_through_the_console() {
        for (key, state) in [
            (KeyCode::Space, HeroId::Jump),
            (KeyCode::X, HeroId::WindUp),
            (KeyCode::C, HeroId::Dash),
        ] {
            assert_eq!(world(&mut after(&[Enter, Tab, key])).hero.id(), Some(state));
        }
    }

    #[test]
    fn the_console_opens_over_any_screen_and_closes_only_itself() {
        assert_eq!(visible(&after(&[Tab])), ["Title", "Console"]);
        assert_eq!(visible(&after(&[Enter, Escape, Tab])), ["Playing", "Paused", "Console"]);
        assert_eq!(visible(&after(&[Enter, Escape, Tab, Tab])), ["Playing", "Paused"]);
    }

    #[test]
    fn a_fight_begins_and_is_lost_under_the_console() {
        let mut game = after(&[Tab, Enter]);
        wait(&mut game, 60.0);
        assert_eq!(visible(&game), ["Playing", "Over", "Console"]);
        assert!(!game.find::<Over>().unwrap().won);
    }

    #[test]
    fn a_win_offers_a_fresh_fight() {
        let mut game = after(&[Enter]);
        world(&mut game).arena.boss.health = 0;
        wait(&mut game, 5.0);
        assert!(game.find::<Over>().unwrap().won);

        press(&mut game, Enter);
        assert_eq!(visible(&game), ["Playing"]);
        assert_eq!(world(&mut game).arena.seconds, 0.0);
    }

    #[test]
    fn the_way_out_leads_through_the_title() {
        assert_eq!(visible(&after(&[Enter, Escape, Q])), ["Title"]);
        assert!(!after(&[Enter, Escape, Q, Escape]).is_running());
    }
}
