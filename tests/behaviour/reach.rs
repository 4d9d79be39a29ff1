//! `transparent` and `through`.

use statemachine::{Next, Status, machine};

use crate::log::{during, impl_for, ran};

#[machine(update(dead: bool), event(), render())]
enum Screen {
    #[state(initial, transparent, through(update, event), push(Fade), goto(Over))]
    Level,
    #[state(transparent = Fade::is_see_through, through(update), push(Toast))]
    Fade {
        opacity: u8,
    },
    #[state(transparent, through(update, event))]
    Toast,
    Over,
}

impl Fade {
    fn is_see_through(&self) -> bool {
        self.opacity < u8::MAX
    }
}

impl ScreenHooks for Level {
    fn update(&mut self, dead: bool) -> Next<Screen, Self> {
        ran(self, "update");
        if dead { Next::goto(Over) } else { Next::stay() }
    }

    fn render(&self) {
        ran(self, "render");
    }
}

impl_for!(ScreenHooks: Fade, Toast, Over => {
    fn update(&mut self, _: bool) -> Next<Screen, Self> {
        ran(self, "update");
        Next::stay()
    }

    fn event(&mut self) -> Next<Screen, Self> {
        ran(self, "event");
        Next::pass()
    }

    fn render(&self) {
        ran(self, "render");
    }
});

fn game() -> ScreenMachine {
    ScreenMachine::from_stack([Level.into(), Fade { opacity: 0 }.into(), Toast.into()]).unwrap()
}

#[test]
fn a_function_decides_transparency_anew_each_time() {
    let mut game = game();
    assert_eq!(during(|| game.render()), "Level.render, Fade.render, Toast.render");

    game.find_mut::<Fade>().unwrap().opacity = u8::MAX;
    assert_eq!(during(|| game.render()), "Fade.render, Toast.render");
    let visible: Vec<_> = game.visible().map(Screen::id).collect();
    assert_eq!(visible, [ScreenId::Fade, ScreenId::Toast]);
}

#[test]
fn each_layer_names_the_hooks_that_it_lets_through() {
    assert_eq!(during(|| game().update(false)), "Level.update, Fade.update, Toast.update");
    assert_eq!(during(|| game().event()), "Toast.event, Fade.event");
}

#[test]
fn an_update_ends_at_the_first_edge() {
    let mut game = game();
    assert_eq!(during(|| assert_eq!(game.update(true), Status::Changed)), "Level.update");
    assert_eq!((game.id(), game.depth()), (Some(ScreenId::Over), 1));
}

#[test]
fn the_bottom_layer_may_let_everything_through() {
    let mut game = ScreenMachine::start(Level);
    assert_eq!(during(|| game.render()), "Level.render");
    assert_eq!(game.update(false), Status::Stayed);
    assert_eq!(game.event(), Status::Unhandled);
}
