//! Triggers among generics, lifetimes, opaque parameters and `cfg`.

use statemachine::{Status, machine};

trait Senses {
    fn noise(&self) -> Option<usize>;
    fn forget(&mut self) -> usize;
}

impl Senses for Option<usize> {
    fn noise(&self) -> Option<usize> {
        *self
    }

    fn forget(&mut self) -> usize {
        self.take().unwrap_or(0)
    }
}

struct Frame<'a> {
    skip: &'a bool,
}

#[machine(
    context(ears: &mut impl Senses, memory: &mut dyn Senses, pace: impl Fn() -> u8 + Copy),
    update(dt: u8, frame: &Frame<'_>), clock = update.dt,
    event(words: &mut impl Iterator<Item = &'a str>), output = T,
    any(when(memory.noise() == Some(N), goto(Closed))),
)]
enum Reader<'a, T: Clone + PartialOrd, const N: usize> {
    #[state(initial, children(Waiting, Reading), lend, history(self.mode))]
    #[state(on(event if self.pages.is_empty(), quit(self.least.clone())))]
    Open {
        pages: &'a [T],
        least: T,
        mode: Option<ReaderId>,
    },
    #[state(when(
        let Some(page) = ears.noise() && page < N && open.pages[page] > open.least,
        goto(Quoting { quote: &open.pages[ears.forget()], word: "" }),
    ))]
    #[state(when(*frame.skip, goto(Reading)))]
    Waiting,
    #[state(after(once(pace() + memory.forget() as u8), goto(Waiting)))]
    Reading,
    #[state(on(event, goto(Quoting { word: words.next().unwrap_or(self.word), ..*self })))]
    #[state(after(pace(), quit(self.quote.clone())))]
    Quoting {
        quote: &'a T,
        word: &'a str,
        elapsed: u8,
    },
    Closed,
}

impl<'a, T: Clone + PartialOrd, const N: usize> ReaderHooks<'a, T, N> for Open<'a, T> {}
impl<'a, T: Clone + PartialOrd, const N: usize> OpenHooks<'a, T, N> for Waiting {}
impl<'a, T: Clone + PartialOrd, const N: usize> OpenHooks<'a, T, N> for Reading {}
impl<'a, T: Clone + PartialOrd, const N: usize> ReaderHooks<'a, T, N> for Quoting<'a, T> {}
impl<'a, T: Clone + PartialOrd + 'a, const N: usize> ReaderHooks<'a, T, N> for Closed {}

const FRAME: &Frame<'_> = &Frame { skip: &false };

fn reader(pages: &[char], mode: Option<ReaderId>) -> ReaderMachine<'_, char, 3> {
    ReaderMachine::start(Open { pages, least: 'b', mode }, &mut None, &mut None, || 0)
}

#[test]
fn conditions_and_values_use_the_enums_parameters_and_opaque_types() {
    let (pages, text) = (['a', 'z'], String::from("so it goes"));
    let (mut reader, ears) = (reader(&pages, None), &mut Some(1));
    assert_eq!(reader.decide(&mut Some(0), &mut None, || 2), Status::Stayed);
    assert_eq!(reader.decide(ears, &mut None, || 2), Status::Changed);
    assert_eq!(reader.event(&mut text.split(' '), ears, &mut None, || 2), Status::Changed);
    assert_eq!((reader.find::<Quoting<'_, char>>().unwrap().word, *ears), ("so", None));
    assert_eq!(reader.update(2, FRAME, ears, &mut None, || 2), Status::Quit('z'));
}

#[test]
fn so_do_once_history_and_any() {
    let mut reader = reader(&[], Some(ReaderId::Reading));
    assert_eq!(reader.update(3, FRAME, &mut None, &mut Some(2), || 2), Status::Stayed);
    assert_eq!(reader.find::<Reading>().unwrap().duration, Some(4));
    assert_eq!(reader.decide(&mut None, &mut Some(3), || 2), Status::Changed);
    assert_eq!(reader.id(), Some(ReaderId::Closed));
}

#[test]
fn a_trigger_goes_with_a_target_that_is_configured_out() {
    #[machine(
        event(key: char), clock = update,
        any(when(missing(), push(Console)), on(event('q'), quit)),
    )]
    enum Screen {
        #[state(initial, on(event('a'..='z'), goto(Cheats { code: missing() })), on(event('p'), goto(Play)))]
        #[state(after(1, when(missing(), goto(Cheats)), goto(Demo { level: 2 })))]
        #[cfg_attr(test, state(on(event('d'), goto(Demo { #[cfg(not(test))] seed: 0, level: 1 }))))]
        Title,
        #[state(after(once(missing()), goto(Cheats)), when(missing(), goto(Cheats)))]
        Play,
        Demo {
            #[cfg(not(test))]
            seed: u8,
            level: u8,
        },
        #[cfg(not(test))]
        Cheats { code: u8 },
        #[cfg(not(test))]
        Console,
    }

    let title = || ScreenMachine::start(Title);
    let (mut playing, mut waiting, mut chosen) = (title(), title(), title());
    assert_eq!([playing.event('p'), waiting.update(), chosen.event('d')], [Status::Changed; 3]);
    assert_eq!([waiting, chosen].map(|it| it.find::<Demo>().unwrap().level), [2, 1]);
    assert_eq!([playing.update(), playing.decide()], [Status::Stayed; 2]);
    assert_eq!(playing.event('q'), Status::Quit(()));
}
