//! A machine with so many leaves under so many parents that a loop calls the parents. It must do
//! what the same machine does with few leaves.

use crate::log::during;

macro_rules! tower {
    ($module:ident, [$($Filler:ident)*]) => {
        tower!($module, [$($Filler)*], [
            P2 => P3, P3 => P4, P4 => P5, P5 => P6, P6 => P7, P7 => P8, P8 => P9, P9 => P10,
            P10 => P11, P11 => P12, P12 => P13, P13 => Inner
        ]);
    };
    ($module:ident, [$($Filler:ident)*], [$($Parent:ident => $Child:ident),+]) => {
        mod $module {
            use statemachine::{Next, machine};

            use crate::log::{log, ran};

            #[machine(
                update(), event(key: char), render(), cheer = broadcast(), clock = update,
            )]
            pub enum Tower {
                #[state(initial, children(Outer))]
                #[state(after(4, goto(Outside)))]
                Root,
                #[state(children(P2), lend)]
                #[derive(Default)]
                Outer { cheers: u32 },
                $(#[state(children($Child))] $Parent,)+
                #[state(children(First, Second, $($Filler),*), when(IS_DUE.get(), goto(Second)))]
                #[state(on(event('p'), push(Pause)), $(goto($Filler)),*)]
                Inner,
                First,
                Second,
                $($Filler,)*
                #[state(transparent, on(event('p'), pop))]
                Pause,
                Outside,
            }

            thread_local!(pub static IS_DUE: std::cell::Cell<bool> = false.into());

            impl TowerHooks for Outer {
                fn update(&mut self) -> Next<Tower, Self> {
                    ran(self, "update");
                    Next::stay()
                }

                fn event(&mut self, _: char) -> Next<Tower, Self> {
                    ran(self, "event");
                    Next::pass()
                }

                fn render(&self) {
                    ran(self, "render");
                }
            }

            crate::log::impl_for!(OuterHooks: Inner, First, Second => {
                fn update(&mut self, _: &mut Outer) -> Next<Tower, Self> {
                    ran(self, "update");
                    Next::stay()
                }

                fn event(&mut self, _: &mut Outer, _: char) -> Next<Tower, Self> {
                    ran(self, "event");
                    Next::pass()
                }

                fn cheer(&mut self, outer: &mut Outer) {
                    outer.cheers += 1;
                }

                fn render(&self, outer: &Outer) {
                    ran(self, "render");
                    log(outer.cheers.to_string());
                }
            });
        }
    };
}

tower!(few, []);
tower!(many, [
    F00 F01 F02 F03 F04 F05 F06 F07 F08 F09 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23
    F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35 F36 F37 F38 F39 F40 F41 F42 F43 F44 F45 F46 F47
    F48 F49 F50 F51 F52 F53 F54 F55 F56 F57 F58 F59 F60 F61 F62 F63 F64 F65 F66 F67 F68 F69 F70 F71
]);

macro_rules! play {
    ($($module:ident),+) => {$({
        use $module::*;

        let tower = &mut TowerMachine::starting_at(Root);
        assert_eq!(during(|| tower.update()), "Outer.update, Inner.update, First.update");
        assert_eq!(during(|| tower.event('x')), "First.event, Inner.event, Outer.event");
        tower.cheer();
        let rendered = "Outer.render, Inner.render, 2, First.render, 2";
        assert_eq!(during(|| tower.render()), rendered);

        assert_eq!(during(|| tower.event('p')), "First.event, Inner.event");
        assert_eq!(during(|| tower.render()), rendered);
        tower.event('p');

        IS_DUE.set(true);
        assert_eq!(during(|| tower.update()), "Outer.update");
        assert_eq!(during(|| tower.update()), "Outer.update, Inner.update, Second.update");
        assert_eq!(tower.id(), Some(TowerId::Second));
        tower.update();
        assert_eq!(tower.id(), Some(TowerId::Outside));
    })+};
}

#[test]
fn parents_take_the_same_turns_under_few_leaves_and_many() {
    play!(few, many);
}
