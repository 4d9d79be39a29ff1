//! All that a machine's behaviour depends on is in its states or its context, so nothing that a game
//! does with it between frames changes how it plays.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use statemachine::{Change, machine};

#[derive(Clone, Debug, PartialEq)]
struct Board {
    rng: Rng,
    is_paused: bool,
    weapon: Option<BotId>,
    steps: Vec<BotId>,
}

#[machine(
    context(b: &mut Board), update(dt: f32), clock = update.dt, hit = event(), on_change = note,
    any(when(b.is_paused, push(Paused)), on(hit, goto(Stunned))),
    derive(Clone, Debug, PartialEq, Serialize, Deserialize), id(derive(Serialize, Deserialize)),
)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Bot {
    #[state(initial, after(once(0.2 + b.rng.f32()), goto(Armed)))]
    Rest,
    #[state(children(Gun, Bow), history(b.weapon), after(1.72, goto(Rest)))]
    Armed,
    #[state(after(0.07, when(self.shots == 4, goto(Bow)), goto(Gun { shots: self.shots + 1 })))]
    #[derive(Default)]
    Gun { shots: u8, elapsed: f32 },
    #[state(after(0.45, goto(Gun)))]
    Bow,
    #[state(after(0.3, goto(Armed)), goto(Stunned))]
    Stunned,
    #[state(when(!b.is_paused, pop))]
    Paused,
}

impl BotHooks for Stunned {}

fn note(change: Change<BotId>, b: &mut Board) {
    if ![change.from, change.to].contains(&Some(BotId::Paused)) {
        b.steps.extend(change.to);
    }
}

type Player = (BotMachine, Board);

fn player(seed: u64) -> Player {
    let board = Board { rng: Rng::with_seed(seed), is_paused: false, weapon: None, steps: vec![] };
    (BotMachine::starting_at(Rest), board)
}

fn frame((bot, board): &mut Player, number: u32) {
    if number % 170 < 2 {
        bot.hit(board);
    }
    bot.update(0.011 + 0.002 * (number % 7) as f32, board);
}

/// Plays a game, with `between` before each frame.
fn play(seed: u64, mut between: impl FnMut(&mut Player, u32)) -> Player {
    let mut player = player(seed);
    for number in 0..1000 {
        between(&mut player, number);
        frame(&mut player, number);
    }
    player
}

fn undisturbed(seed: u64) -> Player {
    let player = play(seed, |_, _| {});
    assert!([BotId::Rest, BotId::Gun, BotId::Bow].iter().all(|id| player.1.steps.contains(id)));
    player
}

#[test]
fn a_save_and_a_load_on_every_frame_change_nothing() {
    let reload = |(bot, _): &mut Player, _| {
        *bot = serde_json::from_str(&serde_json::to_string(bot).unwrap()).unwrap();
    };
    assert_eq!(play(1, reload), undisturbed(1));
}

#[test]
fn nor_does_a_rollback() {
    let mispredict = |player: &mut Player, number| {
        let (states, board) = (Vec::from_iter(player.0.stack().cloned()), player.1.clone());
        (0..3).for_each(|ahead| frame(player, number * 5 + ahead));
        *player = (BotMachine::from_stack(states).unwrap(), board);
    };
    assert_eq!(play(2, mispredict), undisturbed(2));
}

#[test]
fn nor_does_a_pause() {
    let pause = |(bot, board): &mut Player, _| {
        for is_paused in [true, true, false] {
            board.is_paused = is_paused;
            bot.update(5.0, board);
        }
    };
    assert_eq!(play(3, pause), undisturbed(3));
}

#[test]
fn nor_does_sorting_a_crowd() {
    let mut crowd = Vec::from_iter((0..4).map(|seed| (seed, player(seed))));
    for number in 0..1000 {
        crowd.sort_by_key(|(_, (bot, board))| (bot.id(), board.rng.get_seed()));
        crowd.iter_mut().for_each(|(_, player)| frame(player, number));
    }
    assert!(crowd.into_iter().all(|(seed, player)| player == undisturbed(seed)));
}

#[test]
fn the_same_steps_are_taken_at_another_frame_rate() {
    let [slow, fast] = [30, 144].map(|hz| {
        let (mut bot, mut board) = player(4);
        for _ in 0..20 * hz {
            bot.update(1.0 / hz as f32, &mut board);
        }
        board.steps
    });
    assert_eq!(slow, fast);
}
