//! Each kind of edge in a trigger, and the value that it carries.

use std::mem;
use std::num::ParseIntError;

use statemachine::{Next, Status, machine};

#[derive(Default)]
struct Shop {
    tickets: u32,
    typed: &'static str,
}

impl Shop {
    fn ticket(&mut self) -> u32 {
        self.tickets += 1;
        self.tickets
    }
}

#[derive(Debug, PartialEq)]
struct Repair {
    cost: u32,
    elapsed: u32,
}

#[machine(
    context(shop: &mut Shop), clock = update, event(key: char),
    error = ParseIntError, output = Vec<u32>,
)]
#[derive(Debug, PartialEq)]
enum Visit {
    #[state(initial, on(event('d'), push(Queue)), on(event('r'), reset(Browse)))]
    #[state(on(event('t'), push(Queue { ticket: shop.ticket(), tries: 0 })))]
    #[state(on(event('e'), push(Queue { elapsed: 1, ..Queue::default() })))]
    #[state(on(event('o'), goto(Mend { cost: 7 })), on(event('b'), goto(Bag = self.take())))]
    #[state(on(event('i'), goto_into(Pay)), on(event('q'), quit(mem::take(&mut self.basket))))]
    #[derive(Default)]
    Browse {
        basket: Vec<u32>,
    },
    #[state(after(2, goto(Queue { tries: self.tries + 1, ..*self })), on(event('x'), pop))]
    #[state(on(event('y'), pop(u32 = self.ticket)), on(event('n'), pop(u32 = shop.typed.parse()?)))]
    #[derive(Default)]
    Queue {
        ticket: u32,
        tries: u32,
        elapsed: u32,
    },
    #[state(after(1, quit(vec![shop.typed.parse()?, self.cost])))]
    Mend(Repair),
    #[expect(clippy::box_collection, reason = "any type can be a state")]
    Bag(Box<Vec<u32>>),
    Pay {
        total: u32,
    },
}

impl Browse {
    #[expect(clippy::box_collection, reason = "any type can be a state")]
    fn take(&mut self) -> Box<Vec<u32>> {
        Box::new(mem::take(&mut self.basket))
    }
}

impl From<Browse> for Pay {
    fn from(browse: Browse) -> Self {
        Self { total: browse.basket.iter().sum() }
    }
}

impl VisitReceive<u32> for Browse {
    fn receive(&mut self, item: u32, _: &mut Shop) -> Result<Next<Visit, Self>, ParseIntError> {
        self.basket.push(item);
        Ok(Next::stay())
    }
}

fn after(keys: &str, shop: &mut Shop) -> VisitMachine {
    let mut visit = VisitMachine::start(Browse { basket: vec![4, 5] }, shop);
    for key in keys.chars() {
        assert_eq!(visit.event(key, shop), Ok(Status::Changed));
    }
    visit
}

#[test]
fn each_edge_builds_its_target() {
    let queue = |ticket, elapsed| Visit::from(Queue { ticket, tries: 0, elapsed });
    for (keys, top) in [
        ("d", queue(0, 0)),
        ("t", queue(1, 0)),
        ("e", queue(0, 1)),
        ("r", Browse::default().into()),
        ("o", Repair { cost: 7, elapsed: 0 }.into()),
        ("b", Box::new(vec![4, 5]).into()),
        ("i", Pay { total: 9 }.into()),
        ("tx", Browse { basket: vec![4, 5] }.into()),
        ("tyty", Browse { basket: vec![4, 5, 1, 2] }.into()),
    ] {
        assert_eq!(after(keys, &mut Shop::default()).current(), Some(&top), "after {keys}");
    }
}

#[test]
fn quit_gives_the_output() {
    let shop = &mut Shop::default();
    assert_eq!(after("", shop).event('q', shop), Ok(Status::Quit(vec![4, 5])));
}

#[test]
fn a_value_is_evaluated_only_when_its_edge_is_taken() {
    let shop = &mut Shop::default();
    assert_eq!(after("txdx", shop).event('?', shop), Ok(Status::Unhandled));
    assert_eq!(shop.tickets, 1);
}

#[test]
fn a_target_built_on_self_still_gets_a_new_timer() {
    let shop = &mut Shop::default();
    let mut visit = after("t", shop);
    for _ in 0..5 {
        assert!(visit.update(shop).unwrap().is_running());
    }
    assert_eq!(visit.find(), Some(&Queue { ticket: 1, tries: 2, elapsed: 1 }));
}

#[test]
fn a_value_that_fails_takes_no_step_and_can_be_tried_again() {
    let shop = &mut Shop::default();
    let (mut queueing, mut mending) = (after("t", shop), after("o", shop));
    assert!(queueing.event('n', shop).is_err() && mending.update(shop).is_err());
    assert_eq!([queueing.id(), mending.id()], [VisitId::Queue, VisitId::Mend].map(Some));

    shop.typed = "6";
    assert_eq!(queueing.event('n', shop), Ok(Status::Changed));
    assert_eq!(queueing.find(), Some(&Browse { basket: vec![4, 5, 6] }));
    assert_eq!(mending.update(shop), Ok(Status::Quit(vec![6, 7])));
}
