//! `Next` as a plain value.

use statemachine::{Next, Status, Step, machine};

use crate::log::impl_for;

#[machine(derive(Debug, Clone, PartialEq))]
#[derive(Debug, Clone, PartialEq)]
enum Screen {
    #[state(initial, goto(Level(u8), FadeOut), push(Dialog), reset(Menu), quit)]
    Menu,
    Level {
        number: u8,
    },
    #[state(pop, pop(bool, char))]
    Dialog,
    #[state(goto(Level), quit)]
    FadeOut {
        frames: u8,
        then: Box<Next<Screen, FadeOut>>,
    },
}

impl_for!(ScreenHooks: Menu, Dialog => {});

impl ScreenHooks for FadeOut {
    fn update(&mut self) -> Next<Screen, Self> {
        self.frames -= 1;
        match self.frames {
            0 => std::mem::replace(&mut self.then, Next::stay()),
            _ => Next::stay(),
        }
    }
}

impl<T> ScreenReceive<T> for Menu {
    fn receive(&mut self, _: T) -> Next<Screen, Self> {
        Next::stay()
    }
}

impl From<Menu> for Level {
    fn from(menu: Menu) -> Self {
        Self::from((menu, 1))
    }
}

impl From<(Menu, u8)> for Level {
    fn from((_, number): (Menu, u8)) -> Self {
        Self { number }
    }
}

type FromMenu = Next<Screen, Menu>;
type FromDialog = Next<Screen, Dialog>;

#[test]
fn stay_and_pass_are_no_step() {
    let (stay, pass) = (FromMenu::stay(), FromMenu::pass());
    assert_eq!((stay.step(), stay.target_id(), stay.is_pass()), (None, None, false));
    assert_eq!((pass.step(), pass.target_id(), pass.is_pass()), (None, None, true));
}

#[test]
fn an_edge_tells_its_step_and_target() {
    let edges = [
        (FromMenu::goto(Level { number: 1 }), Step::Goto, Some(ScreenId::Level)),
        (FromMenu::goto_into::<Level>(), Step::Goto, Some(ScreenId::Level)),
        (FromMenu::goto_with::<Level>(2), Step::Goto, Some(ScreenId::Level)),
        (FromMenu::push(Dialog), Step::Push, Some(ScreenId::Dialog)),
        (FromMenu::reset(Menu), Step::Reset, Some(ScreenId::Menu)),
        (FromMenu::quit(), Step::Quit, None),
    ];
    for (next, step, target) in edges {
        assert_eq!((next.step(), next.target_id()), (Some(step), target));
        assert!(!next.is_pass());
    }
}

#[test]
fn target_gives_a_state_that_is_built_and_of_that_type() {
    let next = FromMenu::goto(Level { number: 4 });
    assert_eq!(next.target(), Some(&Level { number: 4 }));
    assert_eq!(next.target::<Dialog>(), None);
    assert_eq!(FromMenu::goto_into::<Level>().target::<Level>(), None);
    assert_eq!(FromMenu::goto_with::<Level>(4).target::<Level>(), None);
}

#[test]
fn popped_gives_a_value_of_that_type() {
    let next = FromDialog::pop_with('y');
    assert_eq!((next.step(), next.target_id()), (Some(Step::Pop), None));
    assert_eq!((next.popped::<char>(), next.popped::<bool>()), (Some(&'y'), None));
    assert_eq!(FromDialog::pop().popped::<char>(), None);
}

#[test]
fn equality_looks_at_the_step_and_its_data() {
    let all = || {
        [
            FromMenu::stay(),
            FromMenu::pass(),
            FromMenu::goto(Level { number: 1 }),
            FromMenu::goto(Level { number: 2 }),
            FromMenu::goto_into::<Level>(),
            FromMenu::goto_with::<Level>(1),
            FromMenu::goto_with::<Level>(2),
            FromMenu::quit(),
        ]
    };
    for (i, left) in all().iter().enumerate() {
        for (j, right) in all().iter().enumerate() {
            assert_eq!(left == right, i == j, "{left:?} and {right:?}");
        }
    }
}

#[test]
fn a_state_keeps_a_next_for_later_and_still_has_its_derives() {
    let then = Box::new(Next::goto(Level { number: 2 }));
    let mut game = ScreenMachine::start(Menu);
    game.apply(FromMenu::goto(FadeOut { frames: 2, then }));
    assert!(format!("{game:?}").contains("then: Next::goto(Level)"));

    let mut copy = game.clone();
    assert_eq!(copy, game);
    assert_eq!([copy.update(), copy.update()], [Status::Stayed, Status::Changed]);
    assert_eq!(copy.find(), Some(&Level { number: 2 }));
    assert_ne!(copy, game);
}
