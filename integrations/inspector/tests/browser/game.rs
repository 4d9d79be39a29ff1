//! A game for the page's tests. It takes a port as its argument, and a command on each line of input.

use std::sync::mpsc;
use std::time::Duration;
use std::{env, io, thread};

use statemachine::{Next, machine};
use statemachine_inspector::watch;

#[machine(event(command: &str), update(), clock = update)]
#[derive(Debug)]
enum Hero {
    #[state(initial, children(Idle, Run), push(Talk), goto(Dead))]
    Alive,
    #[state(goto(Run))]
    Idle,
    #[state(after(10_000, goto(Idle)))]
    Run,
    #[state(pop(Vec<u8>))]
    Talk {
        #[expect(dead_code, reason = "the page reads it")]
        line: String,
    },
    Dead,
}

impl HeroHooks for Alive {
    fn event(&mut self, command: &str) -> Next<Hero, Self> {
        match command.strip_prefix("say ") {
            Some(line) => Next::push(Talk { line: line.to_owned() }),
            None => Next::stay(),
        }
    }
}

impl HeroHooks for Idle {
    fn event(&mut self, command: &str) -> Next<Hero, Self> {
        if command == "run" { Next::goto(Run) } else { Next::pass() }
    }
}

impl HeroHooks for Run {
    fn event(&mut self, command: &str) -> Next<Hero, Self> {
        if command == "halt" { Next::goto(Idle) } else { Next::pass() }
    }
}

impl HeroHooks for Talk {
    fn event(&mut self, _: &str) -> Next<Hero, Self> {
        Next::pop_with(Vec::new())
    }
}

impl HeroHooks for Dead {}

impl HeroReceive<Vec<u8>> for Alive {
    fn receive(&mut self, _: Vec<u8>) -> Next<Hero, Self> {
        Next::stay()
    }
}

#[machine]
enum Enemy {
    #[state(initial, goto(Chase))]
    Patrol,
    #[state(goto(Chase))]
    Chase,
}

impl EnemyHooks for Patrol {}
impl EnemyHooks for Chase {}

fn main() {
    statemachine_inspector::start_on(env::args().nth(1).map_or(0, |port| port.parse().unwrap()));
    let (sender, commands) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().try_for_each(|line| sender.send(line.unwrap())));

    let mut hero = HeroMachine::start(Alive);
    let mut enemies: Vec<_> = (0..300).map(|_| EnemyMachine::start(Patrol)).collect();
    loop {
        hero.update();
        watch!("hero", hero);
        for (id, enemy) in enemies.iter().enumerate() {
            watch!("<i>orc</i>", id, enemy);
        }
        match commands.recv_timeout(Duration::from_millis(16)).as_deref() {
            Ok("alarm") => {
                for enemy in &mut enemies[..25] {
                    enemy.apply(Next::<Enemy, Patrol>::goto(Chase));
                }
            }
            Ok("flood") => {
                for _ in 0..2_000_000 {
                    enemies[0].apply(Next::<Enemy, Chase>::goto(Chase));
                }
            }
            Ok(command) => _ = hero.event(command),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
        }
    }
}
