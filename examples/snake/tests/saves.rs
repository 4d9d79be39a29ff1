//! Saving and continuing, and every way that either can go wrong.

use std::fs;

use ratatui::crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Right, Tab, Up};
use serde_json::{Value, json};

use super::player::{Player, STACK_COLUMN, board, save_of, save_with};

const PAUSE_AND_SAVE: [KeyCode; 3] = [Esc, Down, Enter];
const SNAKE: [(u16, u16); 3] = [(6, 3), (5, 3), (4, 3)];

#[track_caller]
fn assert_damaged(save: impl AsRef<[u8]>, reason: &str) {
    let mut player = Player::continuing(&save);
    player.sees("The save is damaged");
    player.sees(reason);
    player.press([Enter]);
    assert_eq!(player.stack(), ["Menu"]);
    assert_eq!(fs::read(&player.save_path).unwrap(), save.as_ref());
}

#[test]
fn a_saved_game_continues_paused_with_its_options() {
    let mut player = Player::in_new_game();
    player.wait(10);
    player.steer(Up, 8);
    player.press([Esc, Down, Down, Enter, Right, Esc, Esc, Esc]);
    let paused = player.screen();
    player.press([Down, Enter]);
    player.sees("Saved");

    player.restart();
    player.press([Down, Enter]);
    assert_eq!(player.screen(), paused);
    player.resume();
    player.wait(2);
    assert_eq!(player.head(), (13, 17));
}

#[test]
fn a_save_from_before_the_options_had_tabs_continues() {
    let mut player = Player::continuing(include_str!("earlier_save.json"));
    player.sees("Pillars · Normal");
    player.sees("Score 10");
    player.press([Down, Down, Enter]);
    player.sees("Wrap");
    player.sees("3 cells");
    player.press([Tab]);
    player.sees("Blue");

    player.press([Esc]);
    player.resume();
    player.wait(2);
    assert_eq!((player.head(), player.length()), ((16, 9), 6));
}

#[test]
fn the_menu_shows_where_the_save_lives() {
    let player = Player::at_menu();
    // A long path is wrapped.
    let unwrapped = |text: &str| text.replace([' ', '│', '\n'], "");
    let stage = |row: &str| row.chars().take(STACK_COLUMN).collect::<String>();
    let screen: String = player.screen().lines().map(stage).collect();
    assert!(unwrapped(&screen).contains(&unwrapped(player.save_path.to_str().unwrap())));
}

#[test]
fn continuing_without_a_save_says_so() {
    let mut player = Player::at_menu();
    player.press([Down, Enter]);
    player.sees("No saved game");
}

#[test]
fn bad_json_is_reported() {
    let save = save_with(board(&SNAKE, (0, 0)));
    assert_damaged(&save[..save.len() / 2], "EOF while parsing");
    assert_damaged("", "EOF while parsing");
    assert_damaged([0xff, 0xfe, 0], "expected value");
    assert_damaged(save.replace("Meadow", &"x".repeat(100_000)), "unknown");
}

#[test]
fn a_stack_that_the_graph_cannot_reach_is_reported() {
    let save = save_of(json!([{ "Paused": {} }]));
    assert_damaged(save, "`Paused` cannot stand at the bottom");
    let save = save_of(json!([{ "Menu": {} }, { "Paused": {} }]));
    assert_damaged(save, "`Paused` cannot stand above `Menu`");
}

#[test]
fn a_reachable_stack_that_is_no_paused_game_is_reported() {
    let game_over = json!({ "GameOver": { "board": board(&[], (0, 0)), "ending": "HitWall" } });
    for machine in [json!([]), json!([{ "Menu": {} }]), json!([game_over])] {
        assert_damaged(save_of(machine), "no paused game");
    }
}

#[test]
fn an_impossible_board_is_reported() {
    let with_snake = |snake: &[_]| board(snake, (0, 0));
    let with_field = |name: &str, value: Value| {
        let mut board = with_snake(&SNAKE);
        board[name] = value;
        board
    };
    for (board, reason) in [
        (with_snake(&[]), "too short"),
        (with_snake(&[(28, 0), (27, 0), (26, 0)]), "off the board"),
        (with_snake(&[(u16::MAX, u16::MAX); 3]), "off the board"),
        (with_snake(&[(1, 1), (2, 1), (1, 1)]), "crosses itself"),
        (with_snake(&[(1, 1), (2, 1), (9, 9)]), "in pieces"),
        (with_field("level", json!("Pillars")), "in a wall"),
        (board(&SNAKE, SNAKE[1]), "not on a free cell"),
        (board(&SNAKE, (0, 18)), "not on a free cell"),
        (with_field("apples_eaten", json!(u16::MAX)), "score"),
        (with_field("cells_to_grow", json!(u16::MAX)), "score"),
    ] {
        assert_damaged(save_with(board), reason);
    }
}

#[test]
fn a_save_in_mid_growth_and_across_an_edge_is_sound() {
    let mut board = board(&[(0, 3), (27, 3), (26, 3), (25, 3)], (9, 9));
    board["cells_to_grow"] = json!(2);
    let mut player = Player::continuing(save_with(board));
    player.resume();
    player.wait(3);
    assert_eq!((player.head(), player.length()), ((3, 3), 6));
}

#[test]
fn a_damaged_save_is_replaced_only_after_a_yes() {
    let mut player = Player::continuing("not JSON");
    player.press([Enter, Up, Enter, Enter]);
    player.press(PAUSE_AND_SAVE);
    player.sees("damaged");
    player.press([Enter]);
    assert_eq!(fs::read_to_string(&player.save_path).unwrap(), "not JSON");

    player.press([Enter, Char('y')]);
    player.sees("Saved");
    player.restart();
    player.press([Down, Enter]);
    assert_eq!(player.stack(), ["Playing", "Paused"]);
}

#[test]
fn a_sound_save_is_replaced_only_after_a_yes_and_never_in_place() {
    let save = save_with(board(&SNAKE, (0, 0)));
    let mut player = Player::continuing(&save);
    // A write in place, which a crash could cut short, would show through the link.
    let link = player.save_path.with_file_name("link");
    fs::hard_link(&player.save_path, &link).unwrap();
    player.resume();
    player.wait(1);
    player.press(PAUSE_AND_SAVE);
    player.sees("The game that you saved earlier");
    player.press([Char('n')]);
    assert_eq!(fs::read_to_string(&player.save_path).unwrap(), save);

    player.press([Enter, Char('y')]);
    assert_eq!(fs::read_to_string(link).unwrap(), save);
    player.restart();
    player.press([Down, Enter]);
    assert_eq!(player.head(), (7, 3));
}

#[test]
fn a_failed_save_is_reported_and_the_game_goes_on() {
    let mut player = Player::in_new_game();
    fs::write(player.save_path.parent().unwrap(), "not a folder").unwrap();
    player.press(PAUSE_AND_SAVE);
    player.sees("Could not save");
    player.press([Enter]);
    player.resume();
    player.wait(1);
    assert_eq!(player.head(), (4, 9));
}

#[test]
fn a_folder_in_the_way_is_reported_and_no_draft_is_left() {
    let mut player = Player::at_menu();
    fs::create_dir_all(&player.save_path).unwrap();
    player.press([Down, Enter]);
    player.sees("Could not read the save");

    player.press([Enter, Up, Enter, Enter]);
    player.press(PAUSE_AND_SAVE);
    player.press([Char('y')]);
    player.sees("Could not save");
    let folder = fs::read_dir(player.save_path.parent().unwrap()).unwrap();
    assert_eq!(folder.count(), 1);
}
