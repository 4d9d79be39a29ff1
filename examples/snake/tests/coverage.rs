//! A play-through that takes every edge of the machine.

use ratatui::crossterm::event::KeyCode::{Char, Down, Enter, Esc, Tab, Up};
use statemachine_inspector::Coverage;

use super::player::Player;
use crate::ScreenMachine;

#[test]
fn a_player_can_take_every_edge() {
    let coverage = Coverage::of::<ScreenMachine>();
    coverage.record(|| {
        let mut player = Player::at_menu();
        let no_save_to_continue = [Down, Enter, Enter];
        let options = [Down, Enter, Tab, Tab, Esc];
        let levels_and_back = [Up, Up, Enter, Esc];
        player.press(no_save_to_continue.into_iter().chain(options).chain(levels_and_back));

        player.press([Enter, Enter]);
        player.steer(Up, 20);
        let (play_again, pause) = (Enter, Char('p'));
        player.press([play_again, pause]);
        let save = [Down, Enter, Enter];
        player.press(save.into_iter().chain(options));
        player.resume();
        player.steer(Up, 20);

        let (new_game, pause_and_resume) = ([Esc, Enter, Enter], [pause, Enter]);
        let abandon = [pause, Up, Enter, Char('y')];
        player.press(new_game.into_iter().chain(pause_and_resume).chain(abandon));
        let quit = [Up, Enter];
        player.press(quit);

        player.restart();
        player.press([Esc]);
    });
    coverage.assert_complete();
}
