//! A boss fight on macroquad, made of three machines: the hero in `src/hero.rs`, the boss in
//! `src/boss.rs`, and the screens in `screens.rs`.
//!
//! Run it with `cargo run --example platformer --features macroquad`. Add the feature
//! `inspector` to watch them in the browser.

// An editor loads this file even without the feature, and would find no engine.
#![cfg(feature = "macroquad")]

mod draw;
mod screens;

use macroquad::prelude::*;
use platformer::TICK;
use platformer::hero::Input;

use screens::{JUMP_KEYS, ScreenMachine, Title};

/// After a longer stall, the game carries on from where it was rather than race to catch up.
const LONGEST_FRAME: f32 = 0.1;

fn window() -> Conf {
    Conf {
        window_title: "Platformer".into(),
        window_width: draw::WINDOW.x as i32,
        window_height: draw::WINDOW.y as i32,
        window_resizable: false,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    #[cfg(feature = "inspector")]
    statemachine_inspector::start();

    let mut game = ScreenMachine::start(Title);
    let mut time_to_play = 0.0;
    while game.is_running() {
        for key in get_keys_pressed() {
            game.key(key);
        }

        time_to_play += get_frame_time().min(LONGEST_FRAME);
        while time_to_play >= TICK {
            time_to_play -= TICK;
            game.update(input());
            #[cfg(feature = "inspector")]
            inspect(&game);
        }

        game.render(&game);
        next_frame().await;
    }
}

#[cfg(feature = "inspector")]
fn inspect(game: &ScreenMachine) {
    use statemachine_inspector::watch;

    watch!("screens", game);
    if let Some(screens::Playing { world }) = game.find() {
        watch!("hero", world.hero);
        watch!("boss", world.boss);
    }
}

fn input() -> Input {
    // A quick tap can be over within one frame, and is then pressed but no longer down.
    let held = |keys: &[KeyCode]| keys.iter().any(|&key| is_key_down(key) || is_key_pressed(key));
    let left = held(&[KeyCode::Left, KeyCode::A]);
    let right = held(&[KeyCode::Right, KeyCode::D]);
    Input { direction: f32::from(right) - f32::from(left), jump: held(&JUMP_KEYS) }
}
