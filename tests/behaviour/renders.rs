//! Which layers a render and a broadcast reach, and what their parents lend them.

use statemachine::machine;

use crate::log::{during, impl_for, log, ran};

#[machine(render(), resize = broadcast())]
enum Screen {
    #[state(initial, push(Level))]
    Title,
    #[state(children(Level), lend)]
    #[derive(Default)]
    World { zoom: u8 },
    #[state(push(Pause))]
    Level,
    #[state(transparent, push(Options, Map))]
    Pause,
    #[state(transparent)]
    Options,
    #[state(push(Legend))]
    Map,
    #[state(transparent)]
    Legend,
}

impl_for!(ScreenHooks: Title, World, Pause, Options, Map, Legend => {
    fn render(&self) {
        ran(self, "render");
    }

    fn resize(&mut self) {
        ran(self, "resize");
    }
});

impl WorldHooks for Level {
    fn render(&self, world: &World) {
        log(format!("Level.render at {}", world.zoom));
    }

    fn resize(&mut self, world: &mut World) {
        world.zoom += 1;
        ran(self, "resize");
    }
}

fn paused(above: impl IntoIterator<Item = Screen>) -> ScreenMachine {
    let under = [Title.into(), World { zoom: 1 }.into(), Level.into(), Pause.into()];
    ScreenMachine::from_stack(under.into_iter().chain(above)).unwrap()
}

#[test]
fn a_render_starts_at_the_highest_opaque_layer() {
    assert_eq!(during(|| paused([]).render()), "World.render, Level.render at 1, Pause.render");
    assert_eq!(
        during(|| paused([Options.into()]).render()),
        "World.render, Level.render at 1, Pause.render, Options.render"
    );
    assert_eq!(during(|| paused([Map.into()]).render()), "Map.render");
    assert_eq!(
        during(|| paused([Map.into(), Legend.into()]).render()),
        "Map.render, Legend.render"
    );
}

#[test]
fn a_broadcast_reaches_every_state_and_lends_to_the_paused() {
    assert_eq!(during(|| ScreenMachine::start(Title).resize()), "Title.resize");

    let mut screens = paused([Map.into()]);
    assert_eq!(
        during(|| screens.resize()),
        "Title.resize, World.resize, Level.resize, Pause.resize, Map.resize"
    );
    assert_eq!(screens.find::<World>().unwrap().zoom, 2);
}

#[test]
fn a_parent_can_lie_beneath_twice() {
    #[machine(render())]
    enum Book {
        #[state(children(Index, Chapter), transparent)]
        #[derive(Default)]
        Page { number: u8 },
        #[state(initial, push(Link))]
        Index,
        #[state(transparent, push(Chapter))]
        Link,
        #[state(push(Note))]
        Chapter,
        #[state(transparent)]
        Note,
    }

    impl_for!(BookHooks: Index, Link, Chapter => {});

    impl BookHooks for Page {
        fn render(&self) {
            log(format!("page {}", self.number));
        }
    }

    let page = |number| Book::from(Page { number });
    let stack = [page(1), Index.into(), Link.into(), page(2), Chapter.into(), Note.into()];
    assert_eq!(during(|| BookMachine::from_stack(stack).unwrap().render()), "page 1, page 2");
}
