//! Push cycles. A very deep stack must not make any call recurse.

use serde::{Deserialize, Serialize};
use statemachine::{Next, Status, machine};

const DEEP: usize = 100_000;

#[machine(
    unbounded,
    context(exits: &mut usize),
    update(visits: &mut usize),
    event(visits: &mut usize),
    render(visits: &mut usize),
    count = broadcast(visits: &mut usize),
    derive(Clone, PartialEq, Serialize, Deserialize),
)]
#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Browser {
    #[state(initial, push(Page), quit)]
    Home,
    #[state(transparent, through(update, event), push(Page), pop, pop(Closed))]
    Page { number: usize },
}

/// How many pages have closed so far.
struct Closed(usize);

impl BrowserHooks for Home {}

impl BrowserReceive<Closed> for Home {
    fn receive(&mut self, closed: Closed, _: &mut usize) -> Next<Browser, Self> {
        if closed.0 == DEEP { Next::quit() } else { Next::stay() }
    }
}

impl BrowserHooks for Page {
    fn exit(&mut self, exits: &mut usize) {
        *exits += 1;
    }

    fn update(&mut self, visits: &mut usize, _: &mut usize) -> Next<Browser, Self> {
        *visits += 1;
        Next::stay()
    }

    fn event(&mut self, visits: &mut usize, _: &mut usize) -> Next<Browser, Self> {
        *visits += 1;
        Next::pass()
    }

    fn render(&self, visits: &mut usize) {
        *visits += 1;
    }

    fn count(&mut self, visits: &mut usize) {
        *visits += 1;
    }
}

impl BrowserReceive<Closed> for Page {
    fn receive(&mut self, closed: Closed, _: &mut usize) -> Next<Browser, Self> {
        Next::pop_with(Closed(closed.0 + 1))
    }
}

fn with_pages(pages: usize) -> BrowserMachine {
    let mut browser = BrowserMachine::start(Home, &mut 0);
    browser.apply(Next::<Browser, Home>::push(Page { number: 1 }), &mut 0);
    for number in 2..=pages {
        browser.apply(Next::<Browser, Page>::push(Page { number }), &mut 0);
    }
    browser
}

#[test]
fn a_push_cycle_has_no_greatest_depth() {
    assert_eq!(BrowserMachine::GRAPH.max_depth(), None);
}

#[test]
fn find_and_apply_mean_the_topmost_state() {
    let mut browser = with_pages(3);
    assert_eq!(browser.find::<Page>().unwrap().number, 3);
    browser.apply(Next::<Browser, Page>::pop(), &mut 0);
    assert_eq!(browser.find_mut::<Page>().unwrap().number, 2);
}

#[test]
fn every_kind_of_hook_crosses_a_deep_stack() {
    let mut browser = with_pages(DEEP);
    let mut visits = [0; 4];
    assert_eq!(browser.update(&mut visits[0], &mut 0), Status::Stayed);
    assert_eq!(browser.event(&mut visits[1], &mut 0), Status::Unhandled);
    browser.render(&mut visits[2]);
    browser.count(&mut visits[3]);
    assert_eq!(visits, [DEEP; 4]);
    assert_eq!(browser.visible().count(), DEEP + 1);
}

#[test]
fn one_answer_unwinds_a_deep_stack() {
    let mut exits = 0;
    let status = with_pages(DEEP).apply(Next::<Browser, Page>::pop_with(Closed(1)), &mut exits);
    assert_eq!((status, exits), (Status::Quit(()), DEEP));
}

#[test]
fn a_deep_stack_is_cloned_saved_stopped_and_dropped() {
    let browser = with_pages(DEEP);
    let saved = serde_json::to_string(&browser.clone()).unwrap();
    let mut loaded: BrowserMachine = serde_json::from_str(&saved).unwrap();
    assert!(loaded == browser);

    let mut exits = 0;
    loaded.stop(&mut exits);
    assert_eq!((loaded.depth(), exits), (0, DEEP));
}
