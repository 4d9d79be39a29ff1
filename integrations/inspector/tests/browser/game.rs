//! A game for the page's tests. It takes a port as its argument, and a command on each line of input.

mod machines;

use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, io, thread};

use statemachine::Next;
use statemachine_inspector::watch;

use crate::machines::*;

fn main() {
    statemachine_inspector::start_on(env::args().nth(1).map_or(0, |port| port.parse().unwrap()));
    let (sender, commands) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().try_for_each(|line| sender.send(line.unwrap())));

    let mut game = Game::new();
    loop {
        game.frame();
        match commands.recv_timeout(Duration::from_millis(16)).as_deref() {
            Ok(command) => game.obey(command),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
        }
    }
}

struct Game {
    hero: HeroMachine,
    checkpoint: HeroMachine,
    enemies: Vec<(u32, EnemyMachine)>,
    boss: Option<BossMachine>,
    is_angry: bool,
    /// These come one after another, so that their states differ.
    tourists: Vec<east::TourMachine>,
    stranger: Option<west::TourMachine>,
    name: String,
    is_watched: bool,
}

fn enemies(ids: Range<u32>) -> Vec<(u32, EnemyMachine)> {
    ids.map(|id| (id, EnemyMachine::start(Patrol { post: id }))).collect()
}

impl Game {
    fn new() -> Self {
        let hero = HeroMachine::start(Alive);
        Self {
            checkpoint: hero.clone(),
            hero,
            enemies: enemies(0..300),
            boss: None,
            is_angry: false,
            tourists: Vec::new(),
            stranger: None,
            name: "<i>orc</i>".to_owned(),
            is_watched: true,
        }
    }

    fn frame(&mut self) {
        if !self.is_watched {
            return;
        }
        self.hero.update();
        watch!("hero", self.hero);
        for (id, enemy) in &self.enemies {
            watch!(self.name, id, enemy);
        }
        self.enemies.rotate_left(1);
        if let Some(boss) = &mut self.boss {
            boss.update(self.is_angry);
            watch!("boss", boss);
        }
        for (id, tourist) in self.tourists.iter_mut().enumerate() {
            tourist.update();
            watch!("tourist", id, tourist);
        }
        if let Some(stranger) = &self.stranger {
            watch!("stranger", stranger);
        }
    }

    fn obey(&mut self, command: &str) {
        match command {
            "alarm" => {
                for (_, enemy) in self.enemies.iter_mut().filter(|(id, _)| *id < 25) {
                    enemy.apply(Next::<Enemy, Patrol>::goto(Chase));
                }
            }
            "flood" => {
                let mut enemy = EnemyMachine::start(Patrol { post: 0 });
                enemy.apply(Next::<Enemy, Patrol>::goto(Chase));
                (0..2_000_000).for_each(|_| _ = enemy.apply(Next::<Enemy, Chase>::goto(Chase)));
            }
            "slay" => self.enemies.retain(|(id, _)| *id == 299),
            "reinforce" => self.enemies.extend(enemies(300..600)),
            "rename" => self.name = "orc of the north ".repeat(10),
            "boss" => self.boss = Some(BossMachine::start(Mood::Sulking { days: 3 })),
            "provoke" => self.is_angry = true,
            "tourist" => self.tourists.push(east::TourMachine::start(east::Gate)),
            "stranger" => self.stranger = Some(west::TourMachine::start(west::Gate)),
            "checkpoint" => self.checkpoint = self.hero.clone(),
            "rollback" => self.hero = self.checkpoint.clone(),
            "load" => self.hero = HeroMachine::from_stack(self.hero.stack().cloned()).unwrap(),
            "twins" => (0..20)
                .for_each(|_| self.enemies.iter().take(3).for_each(|(_, it)| watch!("twin", it))),
            "look away" => self.is_watched = false,
            "panic" => {
                self.hero.event("say oops");
                panic!("the hero has nothing to say");
            }
            _ => _ = self.hero.event(command),
        }
    }
}
