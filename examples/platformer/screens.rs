//! Which screen is up, and what the keys do there.

use macroquad::input::KeyCode;
use platformer::hero::{Button, Input};
use platformer::world::{Outcome, World};
use statemachine::{Next, machine};

use crate::draw;

#[machine(
    update(input: Input),
    key = event(key: KeyCode),
    render(game: &ScreenMachine),
    any(on(key(KeyCode::Tab), push(Console))),
)]
pub enum Screen {
    #[state(initial, on(key(KeyCode::Enter), goto(Playing)), on(key(KeyCode::Escape), quit))]
    Title,

    #[state(on(key(KeyCode::Escape), push(Paused)))]
    #[state(when(let Some(outcome) = self.world.outcome(), push(Over { outcome })))]
    Playing { world: Box<World> },

    /// `transparent` lets only render hooks through, so the game below shows but stands still.
    #[state(transparent, on(key(KeyCode::Escape), pop))]
    #[state(on(key(KeyCode::R), reset(Playing)), on(key(KeyCode::Q), reset(Title)))]
    Paused,

    #[state(transparent)]
    #[state(on(key(KeyCode::Enter), reset(Playing)), on(key(KeyCode::Q), reset(Title)))]
    Over { outcome: Outcome },

    /// Opens over any screen, and stays open while those under it run and change, until a `reset`.
    #[state(transparent, through, on(key(KeyCode::Tab), pop))]
    Console,
}

pub const JUMP_KEYS: [KeyCode; 3] = [KeyCode::Space, KeyCode::Up, KeyCode::W];

/// What `goto(Playing)` and `reset(Playing)` enter: a new fight.
impl Default for Playing {
    fn default() -> Self {
        Self { world: Box::new(World::new(fastrand::u64(..))) }
    }
}

impl ScreenHooks for Title {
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
    fn update(&mut self, input: Input) -> Next<Screen, Self> {
        self.world.tick(input);
        Next::stay()
    }

    fn key(&mut self, key: KeyCode) -> Next<Screen, Self> {
        self.world.press(match key {
            KeyCode::X | KeyCode::J => Button::Attack,
            KeyCode::C | KeyCode::K => Button::Dash,
            _ if JUMP_KEYS.contains(&key) => Button::Jump,
            _ => return Next::pass(),
        });
        Next::stay()
    }

    fn render(&self, _: &ScreenMachine) {
        draw::world(&self.world);
    }
}

impl ScreenHooks for Paused {
    fn render(&self, _: &ScreenMachine) {
        draw::dialog("Paused", &["Esc: resume   R: restart   Q: title"]);
    }
}

impl ScreenHooks for Over {
    fn render(&self, _: &ScreenMachine) {
        let Outcome { won, seconds } = self.outcome;
        let heading = if won { "The golem falls" } else { "You fall" };
        let time = format!("The fight took {seconds:.1} seconds.");
        draw::dialog(heading, &[&time, "Enter: fight again   Q: title"]);
    }
}

impl ScreenHooks for Console {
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
            game.key(key);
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

        game.key(Escape);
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
        assert!(!game.find::<Over>().unwrap().outcome.won);
    }

    #[test]
    fn a_win_offers_a_fresh_fight() {
        let mut game = after(&[Enter]);
        world(&mut game).arena.boss.health = 0;
        wait(&mut game, 5.0);
        assert!(game.find::<Over>().unwrap().outcome.won);

        game.key(Enter);
        assert_eq!(visible(&game), ["Playing"]);
        assert_eq!(world(&mut game).arena.seconds, 0.0);
    }

    #[test]
    fn the_way_out_leads_through_the_title() {
        assert_eq!(visible(&after(&[Enter, Escape, Q])), ["Title"]);
        assert!(!after(&[Enter, Escape, Q, Escape]).is_running());
    }
}
