//! States without an impl of their hooks trait, beside those whose impl is hard to see.

use statemachine::{Next, Status, machine};

use crate::log::{during, log, ran};

#[derive(Default)]
struct Credits;

#[derive(Default)]
struct Atlas;

#[machine(
    next = event(), render(), resize = broadcast(),
    title = query(mark: char) -> String { format!("{mark}") },
)]
enum Screen {
    #[state(initial, on(next, push(Bare)))]
    Title,
    #[state(transparent, on(next, goto(Level)), title = format!("bare{mark}"))]
    Bare,
    #[state(children(Lent, Written), lend, transparent, title = self.number.to_string())]
    #[derive(Default)]
    Level {
        number: u8,
    },
    #[state(on(next, goto(Written)))]
    Lent,
    #[state(on(next, goto(Own)))]
    Written,
    #[state(on(next, goto(Boxed)))]
    Own(Credits),
    #[state(on(next, goto(Far)), on(update, goto(Unsized)))]
    Boxed(Box<Atlas>),
    Unsized(Box<str>),
    #[state(on(next, goto(InBlock)))]
    Far,
    #[state(on(next, goto(Kept)))]
    InBlock,
    #[state(on(next, goto(Dropped)))]
    Kept,
    #[state(on(next, goto(Blanket)))]
    Dropped,
    Blanket,
}

impl ScreenHooks for Title {
    fn render(&self) {
        ran(self, "render");
    }

    fn resize(&mut self) {
        ran(self, "resize");
    }
}

impl LevelHooks for Written {
    fn enter(&mut self, level: &mut Level) {
        level.number += 1;
        ran(self, "enter");
    }
}

mod far {
    impl super::ScreenHooks for super::Far {
        fn enter(&mut self) {
            super::ran(self, "enter");
        }
    }
}

const _: () = {
    impl ScreenHooks for InBlock {
        fn enter(&mut self) {
            ran(self, "enter");
        }
    }
};

#[cfg(test)]
impl ScreenHooks for Kept {
    fn enter(&mut self) {
        ran(self, "enter");
    }
}

#[cfg(not(test))]
impl ScreenHooks for Dropped {
    fn enter(&mut self) {
        ran(self, "enter");
    }
}

trait Loud {}

impl Loud for Blanket {}

impl<S: Loud> ScreenHooks for S {
    fn enter(&mut self) {
        ran(self, "enter");
    }

    fn next(&mut self) -> Next<Screen, Self> {
        Next::stay()
    }
}

/// A method of another trait is no forgotten hook.
trait Sprite {
    fn render(&self) {
        log("sprite");
    }
}

impl Sprite for Bare {}

fn after(events: usize) -> ScreenMachine {
    let mut screen = ScreenMachine::start(Title);
    for _ in 0..events {
        assert_eq!(screen.next(), Status::Changed);
    }
    screen
}

#[test]
fn an_impl_is_called_wherever_and_however_it_is_written() {
    let log = during(|| assert_eq!(after(10).next(), Status::Stayed));
    assert_eq!(log, "Written.enter, Far.enter, InBlock.enter, Kept.enter, Blanket.enter");
}

#[test]
fn a_state_without_one_has_the_defaults() {
    let mut screen = after(1);
    assert_eq!(screen.update(), Status::Stayed);
    assert_eq!(during(|| (screen.render(), screen.resize())), "Title.render, Title.resize");
    assert_eq!(during(|| Sprite::render(&Bare)), "sprite");
}

#[test]
fn it_answers_a_query_from_its_variant_its_parent_or_the_default() {
    let titles = [1, 2, 3, 4, 5].map(|events| after(events).title('!').unwrap());
    assert_eq!(titles, ["bare!", "0", "1", "!", "!"]);
}

#[test]
fn a_state_that_is_never_asked_need_not_answer_a_query_without_a_default() {
    #[machine(help = query() -> &str, any(on(update, push(Toast))))]
    enum Menu {
        #[state(initial, children(Tab))]
        Options,
        Tab,
        #[state(through)]
        Toast,
    }

    impl MenuHooks for Tab {
        fn help(&self) -> &str {
            "Esc goes back"
        }
    }

    let mut menu = MenuMachine::start(Options);
    assert_eq!((menu.update(), menu.help()), (Status::Changed, Some("Esc goes back")));
}
