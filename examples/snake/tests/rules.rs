//! How the snake moves, and what the options change.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode::{Down, Enter, Esc, Left, Right, Tab, Up};

use super::player::{Player, board, save_with};
use crate::rules::{HEIGHT, WIDTH};

fn playing(snake: &[(u16, u16)], apple: (u16, u16)) -> Player {
    let mut player = Player::continuing(save_with(board(snake, apple)));
    player.resume();
    player
}

#[test]
fn the_snake_cannot_reverse() {
    let mut player = Player::in_new_game();
    player.steer(Left, 1);
    assert_eq!(player.head(), (4, 9));
}

#[test]
fn two_keys_within_one_move_make_a_u_turn() {
    let mut player = Player::in_new_game();
    player.press([Up, Left]);
    player.wait(2);
    assert_eq!(player.stack(), ["Playing"]);
    assert_eq!(player.head(), (2, 8));
}

#[test]
fn a_second_key_cannot_reverse_the_first() {
    let mut player = Player::in_new_game();
    player.press([Up, Down]);
    player.wait(2);
    assert_eq!(player.head(), (3, 7));
}

#[test]
fn a_stall_costs_one_move() {
    let mut player = Player::in_new_game();
    player.app.update(Duration::from_secs(60));
    player.wait(1);
    assert_eq!(player.head(), (5, 9));
}

#[test]
fn biting_the_body_ends_the_game() {
    let mut player = playing(&[(5, 5), (5, 6), (6, 6), (6, 5), (6, 4)], (0, 0));
    player.steer(Right, 1);
    player.sees("You bit yourself.");
}

#[test]
fn the_head_may_follow_the_tail() {
    let mut player = playing(&[(5, 5), (5, 6), (6, 6), (6, 5)], (0, 0));
    player.steer(Right, 1);
    assert_eq!(player.head(), (6, 5));
}

#[test]
fn filling_the_board_wins() {
    let row = |y| (0..WIDTH).map(move |x| (if y % 2 == 0 { x } else { WIDTH - 1 - x }, y));
    let zigzag: Vec<_> = (0..HEIGHT).flat_map(row).collect();
    let mut player = playing(&zigzag[1..], zigzag[0]);
    player.wait(1);
    player.sees("You filled the board!");
}

#[test]
fn edges_are_solid_until_the_options_say_wrap() {
    let mut player = Player::in_new_game();
    player.steer(Up, 10);
    player.sees("You hit a wall.");

    player.press([Enter, Esc, Down, Down, Enter, Right, Esc]);
    player.resume();
    player.steer(Up, 10);
    assert_eq!(player.head(), (3, HEIGHT - 1));
}

#[test]
fn options_from_the_menu_change_growth_and_colour() {
    let mut plain = Player::in_new_game();
    let mut changed = Player::at_menu();
    changed.press([Down, Down, Enter, Down, Right, Tab, Right, Esc]);
    changed.press([Up, Up, Enter, Enter]);

    plain.wait(12);
    changed.wait(12);
    assert_eq!((plain.length(), changed.length()), (4, 6));
    assert_ne!(plain.cell(plain.head()).fg, changed.cell(changed.head()).fg);
}
