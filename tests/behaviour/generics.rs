//! Generic machines. Each struct takes the parameters that its fields mention.

use std::fmt::Display;

use statemachine::{Next, Status, machine};

#[test]
fn a_type_parameter_serves_in_fields_hooks_payloads_and_output() {
    #[machine(event(item: T), output = Vec<T>)]
    enum Bag<T> {
        #[state(initial, push(Picking), quit)]
        Holding { items: Vec<T> },
        #[state(pop(T))]
        Picking,
    }
    impl<T> BagHooks<T> for Holding<T> {
        fn update(&mut self) -> Next<Bag<T>, Self> {
            Next::push(Picking)
        }
    }
    impl<T> BagHooks<T> for Picking {
        fn event(&mut self, item: T) -> Next<Bag<T>, Self> {
            Next::pop_with(item)
        }
    }
    impl<T> BagReceive<T, T> for Holding<T> {
        fn receive(&mut self, item: T) -> Next<Bag<T>, Self> {
            self.items.push(item);
            Next::quit_with(std::mem::take(&mut self.items))
        }
    }

    let mut bag = BagMachine::start(Holding { items: vec!['a'] });
    assert_eq!(bag.update(), Status::Changed);
    assert_eq!(bag.id(), Some(BagId::Picking));
    assert_eq!(bag.event('b'), Status::Quit(vec!['a', 'b']));
}

#[test]
fn const_parameters_work_with_conversions() {
    #[machine]
    enum Puzzle<const N: usize> {
        #[state(initial, goto(Solved))]
        Solving {
            tiles: [u8; N],
        },
        Solved {
            tiles: [u8; N],
        },
    }
    impl<const N: usize> From<Solving<N>> for Solved<N> {
        fn from(Solving { mut tiles }: Solving<N>) -> Self {
            tiles.sort_unstable();
            Self { tiles }
        }
    }
    impl<const N: usize> PuzzleHooks<N> for Solving<N> {
        fn update(&mut self) -> Next<Puzzle<N>, Self> {
            Next::goto_into::<Solved<N>>()
        }
    }
    impl<const N: usize> PuzzleHooks<N> for Solved<N> {}

    let mut puzzle = PuzzleMachine::start(Solving { tiles: [3, 1, 2] });
    puzzle.update();
    assert_eq!(puzzle.find::<Solved<3>>().unwrap().tiles, [1, 2, 3]);
}

#[test]
fn bounds_and_where_clauses_follow_their_parameters() {
    #[machine(caption = query() -> String)]
    enum Slides<I: Iterator, C>
    where
        I::Item: Display,
        C: Display,
    {
        #[state(initial, goto(Showing))]
        Loading {
            source: I,
        },
        #[state(goto(Credits))]
        Showing {
            slide: I::Item,
        },
        Credits {
            text: C,
        },
    }
    impl<I: Iterator<Item: Display>, C: Display> SlidesHooks<I, C> for Loading<I> {
        fn update(&mut self) -> Next<Slides<I, C>, Self> {
            match self.source.next() {
                Some(slide) => Next::goto(Showing::<I> { slide }),
                None => Next::stay(),
            }
        }

        fn caption(&self) -> String {
            String::new()
        }
    }
    impl<I: Iterator<Item: Display>, C: Display> SlidesHooks<I, C> for Showing<I> {
        fn caption(&self) -> String {
            self.slide.to_string()
        }
    }
    impl<I: Iterator<Item: Display>, C: Display> SlidesHooks<I, C> for Credits<C> {
        fn caption(&self) -> String {
            self.text.to_string()
        }
    }

    let mut slides = SlidesMachine::<_, char>::start(Loading { source: 4..6 });
    slides.update();
    assert_eq!(slides.caption().unwrap(), "4");
}

#[test]
fn defaults_carry_over() {
    #[machine]
    enum Meter<T = u8, const N: usize = 2> {
        #[state(initial)]
        Filling { samples: [T; N] },
    }
    impl<T, const N: usize> MeterHooks<T, N> for Filling<T, N> {}

    let meter: MeterMachine = MeterMachine::start(Filling { samples: [1, 2] });
    let filling: &Filling = meter.find().unwrap();
    assert_eq!(filling.samples, [1_u8, 2]);
}

#[test]
fn a_generic_parent_lends_itself() {
    #[machine(derive(Clone, Debug, PartialEq))]
    #[derive(Clone, Debug, PartialEq)]
    enum Hunter<T: Default> {
        #[state(initial, children(Chase), lend)]
        Combat {
            target: T,
        },
        Chase,
    }
    impl<T: Default> HunterHooks<T> for Combat<T> {}
    impl<T: Default> CombatHooks<T> for Chase {
        fn update(&mut self, combat: &mut Combat<T>) -> Next<Hunter<T>, Self> {
            combat.target = T::default();
            Next::stay()
        }
    }

    let mut hunter = HunterMachine::start(Combat { target: 9 });
    let before = hunter.clone();
    hunter.update();
    assert_eq!(hunter.find(), Some(&Combat { target: 0 }));
    assert_ne!(hunter, before);
}

#[test]
fn states_may_borrow() {
    #[machine]
    enum Reader<'text, 'count> {
        #[state(initial, goto(Done))]
        Reading {
            text: &'text str,
            count: &'count mut usize,
        },
        Done {
            last: &'text str,
        },
    }
    impl<'text, 'count> ReaderHooks<'text, 'count> for Reading<'text, 'count> {
        fn update(&mut self) -> Next<Reader<'text, 'count>, Self> {
            *self.count = self.text.len();
            Next::goto(Done { last: &self.text[4..] })
        }
    }
    impl<'text> ReaderHooks<'text, '_> for Done<'text> {}

    let (text, mut count) = (String::from("the end"), 0);
    let last = {
        let mut reader = ReaderMachine::start(Reading { text: &text, count: &mut count });
        reader.update();
        reader.find::<Done>().unwrap().last
    };
    assert_eq!((last, count), ("end", 7));
}

#[test]
fn a_query_may_borrow_for_a_lifetime_of_the_enum() {
    #[machine(word = query() -> &'text str)]
    enum Reader<'text> {
        #[state(initial)]
        Reading { text: &'text str },
    }
    impl<'text> ReaderHooks<'text> for Reading<'text> {
        fn word(&self) -> &'text str {
            self.text
        }
    }

    let text = String::from("end");
    let word = ReaderMachine::start(Reading { text: &text }).word();
    assert_eq!(word, Some("end"));
}

#[test]
fn a_payload_may_be_a_type_parameter() {
    #[machine]
    enum Loader<T> {
        #[state(initial, goto(Loaded(T)))]
        Loading,
        Loaded {
            asset: T,
        },
    }
    impl<T> LoaderHooks<T> for Loading {}
    impl<T> LoaderHooks<T> for Loaded<T> {}
    impl<T> From<(Loading, T)> for Loaded<T> {
        fn from((_, asset): (Loading, T)) -> Self {
            Self { asset }
        }
    }

    let mut loader = LoaderMachine::<char>::start(Loading);
    loader.apply(Next::<_, Loading>::goto_with::<Loaded<char>>('x'));
    assert_eq!(loader.find::<Loaded<char>>().map(|loaded| loaded.asset), Some('x'));
}
