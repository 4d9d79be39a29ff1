//! Right programs that come close to a mistake. Each must compile without a warning, and work.

#![deny(warnings)]

use std::cell::Cell;

use statemachine::machine;

mod patterns_that_always_match {
    use super::*;

    #[machine(context(hp: &mut i32), hit = event(damage: i32, from: (i8, i8)), heal = event(by: i32))]
    enum Guard {
        #[state(initial, on(hit(damage, (x, _)) if let left = *hp - damage && left < 0, goto(Down { x })))]
        #[state(on(hit(..), stay), on(heal(_), stay))]
        Idle,
        #[state(on(heal(by) if by > i32::from(self.x), quit), when(let hp = *hp && hp > 9, goto(Idle)), when(true, goto(Out)))]
        Down {
            x: i8,
        },
        Out,
    }

    #[test]
    fn work() {
        let mut guard = GuardMachine::start(Idle, &mut 3);
        guard.hit(1, (0, 0), &mut 3);
        guard.heal(1, &mut 3);
        assert_eq!(guard.id(), Some(GuardId::Idle));
        guard.hit(4, (0, 0), &mut 3);
        assert_eq!(guard.id(), Some(GuardId::Out));
    }
}

mod conditions_that_vary {
    use super::*;

    fn flip(coin: &Cell<bool>) -> bool {
        coin.replace(!coin.get())
    }

    #[machine(context(coin: &Cell<bool>))]
    enum Boss {
        #[state(initial, when(flip(coin), goto(Slam)), when(flip(coin), goto(Leap)))]
        Idle,
        Slam,
        Leap,
    }

    #[test]
    fn hide_nothing() {
        let coin = &Cell::new(false);
        let mut boss = BossMachine::start(Idle, coin);
        boss.update(coin);
        assert_eq!(boss.id(), Some(BossId::Leap));
    }
}

mod triggers_that_overlap {
    use super::*;

    const JUMP: char = 'w';
    const 上: char = 'k';

    #[machine(key = event(key: char, held: bool), reset = event(to: Option<u8>))]
    enum Hero {
        #[state(initial, on(key('`', _), goto(Console)), on(key('`', _), stay))]
        #[state(on(key(JUMP, true), stay), on(key(上, _), stay), on(key('a'..'w', ..), stay))]
        #[state(on(key(_, held) if held, stay), on(key if held || key == ' ', stay))]
        #[state(on(key(JUMP | 'a', _), goto(Jump)), on(reset(Some(0)), stay))]
        #[state(on(reset(Some(_)), goto(Idle)))]
        Idle,
        Jump,
        #[cfg(any())]
        Console,
    }

    #[test]
    fn leave_the_later_ones_their_turn() {
        let mut hero = HeroMachine::start(Idle);
        hero.reset(Some(1));
        hero.key(JUMP, false);
        assert_eq!(hero.id(), Some(HeroId::Jump));
    }
}

mod code_that_only_reads {
    use super::*;

    fn count(items: impl IntoIterator) -> usize {
        items.into_iter().count()
    }

    #[machine(context(foes: &mut Vec<u8>, aim: &mut Option<u8>), clock = update, key = event(key: u8))]
    enum Guard {
        #[state(initial, when(foes.iter().any(|key| *key > 9) && self.seen.is_empty(), quit))]
        #[state(when(count(foes) > 5 || matches!(aim, Some(foe) if *foe > 5), quit))]
        #[state(when(let Some(foe) = foes.first(), goto(Chase { foe: *foe, among: foes.len() })))]
        Idle { seen: Vec<u8> },
        #[state(after(match aim { Some(foe) => u32::from(*foe), None => 1 }, goto(Rest)))]
        #[state(on(key if matches!(self, Chase { foe, .. } if *foe == key), quit))]
        #[state(when(self.among > foes.len(), quit))]
        Chase { foe: u8, among: usize, elapsed: u32 },
        #[state(when(let [_, ..] = foes.as_slice(), quit), on(key, stay))]
        Rest,
    }

    #[test]
    fn gets_shared_references() {
        let (foes, aim) = (&mut vec![2, 3], &mut None);
        let mut guard = GuardMachine::start(Idle { seen: Vec::new() }, foes, aim);
        guard.update(foes, aim);
        assert_eq!(guard.find::<Chase>().map(|chase| (chase.foe, chase.among)), Some((2, 2)));
        guard.key(2, foes, aim);
        assert!(!guard.is_running());
    }
}

mod a_value_after_a_let {
    use super::*;

    #[machine(context(log: &mut Vec<u8>))]
    enum Guard {
        #[state(initial, children(Idle, Chase), lend)]
        Alive {
            foes: Vec<u8>,
        },
        #[state(when(let Some(&foe) = alive.foes.last(), goto(Chase = {
            log.push(foe);
            alive.foes.clear();
            Chase
        })))]
        Idle,
        Chase,
    }

    #[test]
    fn changes_the_context_and_its_parent() {
        let mut log = Vec::new();
        let mut guard = GuardMachine::start(Alive { foes: vec![7] }, &mut log);
        guard.update(&mut log);
        assert_eq!((log, guard.find::<Alive>().unwrap().foes.len()), (vec![7], 0));
    }
}

mod places_behind_references {
    use super::*;

    struct App([Option<ScreenId>; 2]);

    impl App {
        fn tab(&mut self) -> &mut Option<ScreenId> {
            &mut self.0[0]
        }
    }

    #[machine(context(page: &mut Option<ScreenId>, app: &mut App))]
    enum Screen {
        #[state(initial, children(Settings), history(page))]
        Menu,
        #[state(children(Controls), history(app.tab()))]
        Settings,
        #[state(children(Keys), history(&mut app.0[1]))]
        Controls,
        Keys,
    }

    #[test]
    fn are_written() {
        let (mut page, mut app) = (None, App([None; 2]));
        let _ = ScreenMachine::start(Menu, &mut page, &mut app);
        assert_eq!(page, Some(ScreenId::Settings));
        assert_eq!(app.0, [Some(ScreenId::Controls), Some(ScreenId::Keys)]);
    }
}
