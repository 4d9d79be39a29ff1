//! Only an `unbounded` machine allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::io::Write;

use statemachine::{AnyState, Next, Status, machine};

use crate::log::impl_for;

thread_local! {
    /// Counted by thread, since other tests run alongside.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: `System` does all the work, and the counter neither allocates nor panics.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, by way of `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(action: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    action();
    ALLOCATIONS.get() - before
}

#[test]
fn a_bounded_machine_never_allocates() {
    #[machine(event(), render(), resize = broadcast(), any(quit), derive(Clone))]
    #[derive(Clone)]
    enum Screen {
        #[state(initial, children(Explore, Combat), push(Chat), reset(World))]
        World,
        #[state(goto(Combat(u32)))]
        Explore,
        Combat {
            foes: u32,
        },
        #[state(transparent, through(update, event), pop(u32))]
        Chat,
    }
    impl_for!(ScreenHooks: World, Explore, Chat => {});
    impl ScreenReceive<u32> for World {
        fn receive(&mut self, _: u32) -> Next<Screen, Self> {
            Next::reset(World)
        }
    }
    impl From<(Explore, u32)> for Combat {
        fn from((_, foes): (Explore, u32)) -> Self {
            Self { foes }
        }
    }

    let count = allocations(|| {
        let mut game = ScreenMachine::start(World);
        game.apply(Next::<Screen, World>::push(Chat));
        game.apply(Next::<Screen, Explore>::goto_with::<Combat>(2));
        assert_eq!((game.update(), game.event()), (Status::Stayed, Status::Unhandled));
        game.render();
        game.resize();
        assert_eq!(game.find::<Combat>().unwrap().foes, 2);
        assert_eq!(game.visible().count(), 3);

        let mut copy = ScreenMachine::from_stack(game.clone().stack().cloned()).unwrap();
        copy.reenter();
        copy.stop();
        assert!(ScreenMachine::from_stack([Chat.into()]).is_err());

        let (graph, mut page) = (ScreenMachine::GRAPH, [0; 4096]);
        write!(&mut page[..], "{}{}", graph.mermaid(), graph.dot()).unwrap();

        assert_eq!(game.apply(Next::<Screen, Chat>::pop_with(1)), Status::Changed);
        assert_eq!(game.apply(AnyState::quit()), Status::Quit(()));
    });
    assert_eq!(count, 0);
}

#[test]
fn an_unbounded_machine_allocates_only_to_grow() {
    #[machine(unbounded)]
    enum Browser {
        #[state(initial, push(Page))]
        Home,
        #[state(push(Page), pop)]
        Page,
    }
    impl_for!(BrowserHooks: Home, Page => {});

    let mut browser = BrowserMachine::default();
    assert_eq!(allocations(|| browser = BrowserMachine::start(Home)), 0);

    let mut visit = || {
        browser.apply(Next::<Browser, Home>::push(Page));
        black_box(&mut browser).apply(Next::<Browser, Page>::pop());
    };
    assert_ne!(allocations(&mut visit), 0);
    assert_eq!(allocations(&mut visit), 0);
}
