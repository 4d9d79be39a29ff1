//! The machines of the scripted game.

#![allow(dead_code, reason = "only the page reads the states' fields")]

use statemachine::{Next, machine};

#[machine(event(command: &str), update(), clock = update, derive(Clone))]
#[derive(Clone, Debug)]
pub enum Hero {
    #[state(initial, children(Idle, Run), push(Talk), goto(Dead))]
    Alive,
    #[state(goto(Run))]
    Idle,
    #[state(after(1_000, goto(Idle)), on(event("<b>trip</b>"), goto(Idle)), goto(Idle))]
    Run,
    #[state(pop(Vec<u8>))]
    Talk {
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
#[derive(Debug)]
pub enum Enemy {
    #[state(initial, goto(Chase))]
    Patrol { post: u32 },
    #[state(goto(Chase))]
    Chase,
}

impl EnemyHooks for Patrol {}
impl EnemyHooks for Chase {}

/// Once it is angry, it steps on every frame.
#[machine(update(is_angry: bool))]
#[derive(Debug)]
pub enum Boss {
    #[state(initial, goto(Aim))]
    Calm(Mood),
    #[state(goto(Miss))]
    Aim { tries: u32 },
    #[state(goto(Aim))]
    Miss { tries: u32 },
}

#[derive(Debug)]
pub enum Mood {
    Sulking { days: u8 },
}

impl BossHooks for Mood {
    fn update(&mut self, is_angry: bool) -> Next<Boss, Self> {
        if is_angry { Next::goto(Aim { tries: 0 }) } else { Next::stay() }
    }
}

impl BossHooks for Aim {
    fn update(&mut self, _: bool) -> Next<Boss, Self> {
        Next::goto(Miss { tries: self.tries + 1 })
    }
}

impl BossHooks for Miss {
    fn update(&mut self, _: bool) -> Next<Boss, Self> {
        Next::goto(Aim { tries: self.tries })
    }
}

/// A row of states that is too long to read when all of it is in view.
macro_rules! tour {
    ($module:ident) => {
        tour!($module: A B, B C, C D, D E, E F, F G, G H, H I, I J, J K, K L, L M, M N, N O, O P, P A);
    };
    ($module:ident: $($state:ident $next:ident),+) => {
        pub mod $module {
            #[statemachine::machine(update(), clock = update)]
            pub enum Tour {
                #[state(initial, goto(A))]
                Gate,
                $(#[state(after(10, goto($next)))] $state),+
            }
            impl TourHooks for Gate {
                fn update(&mut self) -> statemachine::Next<Tour, Self> {
                    statemachine::Next::goto(A)
                }
            }
            $(impl TourHooks for $state {})+
        }
    };
}

tour!(east);
tour!(west);
