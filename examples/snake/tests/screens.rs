//! The ways from screen to screen, and what the terminal can do to them.

use ratatui::crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Tab, Up};
use ratatui::crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::style::Modifier;

use super::player::{Player, SMALLEST_TERMINAL};

#[test]
fn plays_from_menu_to_game_over_through_every_screen() {
    let mut player = Player::at_menu();
    assert_eq!(player.stack(), ["Menu"]);
    player.press([Down, Down, Enter]);
    assert_eq!(player.stack(), ["Menu", "Options", "RulesTab"]);
    player.press([Esc, Up, Up, Enter]);
    assert_eq!(player.stack(), ["LevelSelect"]);
    player.press([Down, Enter]);
    assert_eq!(player.stack(), ["Playing"]);
    player.wait(10);
    player.sees("Score 10");

    player.press([Char('p'), Down, Enter]);
    assert_eq!(player.stack(), ["Playing", "Paused", "Notice"]);
    player.press([Enter, Down, Enter]);
    assert_eq!(player.stack(), ["Playing", "Paused", "Options", "RulesTab"]);
    player.press([Esc, Down, Enter]);
    assert_eq!(player.stack(), ["Playing", "Paused", "Confirm"]);
    player.press([Char('n')]);
    assert_eq!(player.stack(), ["Playing", "Paused"]);

    player.resume();
    player.steer(Up, 5);
    assert_eq!(player.stack(), ["GameOver"]);
    player.sees("You hit a wall.");
    player.sees("Final score 10");
    assert_eq!((player.head(), player.length()), ((13, 5), 4));

    player.press([Esc]);
    assert_eq!(player.stack(), ["Menu"]);
    player.press([Up, Enter]);
    assert!(!player.app.is_running());
}

#[test]
fn level_and_difficulty_reach_the_game_and_its_replay() {
    let mut player = Player::at_menu();
    player.press([Enter, Up, Right, Enter]);
    player.sees("Courtyard · Hard");
    player.wait(8);
    assert_eq!(player.head(), (3 + 13, 9));
    player.sees("Score 20");

    player.wait(8);
    assert_eq!(player.stack(), ["GameOver"]);
    player.press([Enter]);
    player.sees("Courtyard · Hard");
    player.sees("Score 0");
}

#[test]
fn level_select_leads_back_to_the_menu() {
    let mut player = Player::at_menu();
    player.press([Enter, Esc]);
    assert_eq!(player.stack(), ["Menu"]);
}

#[test]
fn the_options_open_on_the_tab_that_was_last_shown() {
    let mut player = Player::at_menu();
    player.press([Down, Down, Enter, Tab, Esc]);
    player.press([Up, Up, Enter, Enter]);
    player.press([Esc, Down, Down, Enter]);
    assert_eq!(player.stack(), ["Playing", "Paused", "Options", "ColourTab"]);
    player.sees("Snake colour");

    player.press([Tab, Esc, Enter]);
    assert_eq!(player.stack(), ["Playing", "Paused", "Options", "RulesTab"]);
}

#[test]
fn pause_shows_the_board_dimmed_and_still() {
    let mut player = Player::in_new_game();
    player.press([Char('p')]);
    player.wait(50);
    player.sees("Resume");
    assert_eq!(player.head(), (3, 9));
    assert!(player.cell((3, 9)).modifier.contains(Modifier::DIM));

    player.resume();
    player.wait(1);
    assert_eq!(player.head(), (4, 9));
}

#[test]
fn resuming_holds_the_snake_and_forgets_earlier_turns() {
    let mut player = Player::in_new_game();
    player.press([Up, Esc, Enter]);
    player.wait(8);
    assert_eq!(player.head(), (3, 9));
    player.wait(1);
    assert_eq!(player.head(), (4, 9));
}

#[test]
fn one_yes_unwinds_the_dialog_and_the_pause() {
    let mut player = Player::in_new_game();
    player.press([Esc, Up, Enter]);
    player.sees("Leave this game?");
    player.press([Char('y')]);
    assert_eq!(player.stack(), ["Menu"]);
}

#[test]
fn the_dialog_starts_on_no() {
    let mut player = Player::in_new_game();
    player.press([Esc, Up, Enter, Enter]);
    assert_eq!(player.stack(), ["Playing", "Paused"]);
    player.press([Enter, Left, Enter]);
    assert_eq!(player.stack(), ["Menu"]);
}

#[test]
fn a_small_terminal_pauses_the_game_and_ignores_keys() {
    let (width, height) = SMALLEST_TERMINAL;
    for size in [(width - 1, height), (width, height - 1)] {
        let mut player = Player::in_new_game();
        player.resize(size);
        player.sees("Terminal too small");
        player.sees(&format!("needs {width}x{height}"));
        player.wait(50);
        player.press([Enter]);
        player.resize((0, 0));

        player.resize(SMALLEST_TERMINAL);
        assert_eq!(player.stack(), ["Playing", "Paused"]);
        assert_eq!(player.head(), (3, 9));
    }
}

#[test]
fn ctrl_c_quits_from_a_dialog_even_in_a_small_terminal() {
    for size in [SMALLEST_TERMINAL, (10, 3)] {
        let mut player = Player::in_new_game();
        player.press([Esc, Up, Enter, Char('c')]);
        player.resize(size);
        assert!(player.app.is_running());
        player.press([KeyEvent::new(Char('c'), KeyModifiers::CONTROL)]);
        assert!(!player.app.is_running());
    }
}

#[test]
fn ctrl_c_quits_with_caps_lock_on() {
    let mut player = Player::at_menu();
    player.press([KeyEvent::new(Char('C'), KeyModifiers::CONTROL)]);
    assert!(!player.app.is_running());
}

#[test]
fn releasing_a_key_does_nothing() {
    let mut player = Player::at_menu();
    let release = KeyEvent::new_with_kind(Enter, KeyModifiers::NONE, KeyEventKind::Release);
    player.press([release]);
    assert_eq!(player.stack(), ["Menu"]);
}
