//! Turns the feed into a history for each machine.

mod ages;
mod folds;
mod history;
mod log;
mod machine;
mod namesakes;
mod register;
mod steps;
mod view;

use std::sync::Arc;
use std::time::{Instant, SystemTime};
use std::{env, iter};

use self::log::Log;
use self::register::{MAX_MACHINES, Register};
use self::steps::{Heard, Steps};
use self::view::{KindView, MachineView, Panic};
pub use self::view::{News, Query};
use crate::drawing::LazyDrawing;
use crate::feed::{self, Event, Feed, roster};

/// Time since the inspector started. It stops after 49 days.
type Millis = u32;

const SWEEP_EVERY: Millis = 125;
/// A page that has asked nothing for so long is closed. One in a hidden tab asks once a second.
const PAGE_PATIENCE: Millis = 1_500;

pub struct Recording {
    feed: &'static Feed,
    started: Instant,
    /// Tells this run of the game from the next.
    run: String,
    game: String,
    register: Register,
    steps: Steps,
    /// The frame up to which all has been received.
    frame: u32,
    swept: Millis,
    /// How many pages are about to hold a moment.
    holders: usize,
    /// The number of the last moment that was held, and each machine's log as it was then.
    held: (u32, Arc<[Log]>),
    panic: Option<Panic>,
    /// When a page last asked for news, and after how many panics it had the recording.
    page: Option<(Millis, u32)>,
}

impl Recording {
    pub fn new(feed: &'static Feed) -> Self {
        let program = env::current_exe().unwrap_or_default();
        Self {
            feed,
            started: Instant::now(),
            run: format!("{:?}", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()),
            game: program.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            register: Register::default(),
            steps: Steps::new(),
            frame: 0,
            swept: 0,
            holders: 0,
            held: Default::default(),
            panic: None,
            page: None,
        }
    }

    pub fn run(&self) -> String {
        self.run.clone()
    }

    pub fn drawing(&self, kind: usize) -> Option<Arc<LazyDrawing>> {
        self.register.kinds.get(kind).map(|kind| kind.drawing.clone())
    }

    fn now(&self) -> Millis {
        self.started.elapsed().as_millis().try_into().unwrap_or(Millis::MAX)
    }

    pub fn catch_up(&mut self) {
        let (feed, now) = (self.feed, self.now());
        self.frame = roster::frame();
        // A game that runs flat out never lets the feed run dry.
        for event in iter::from_fn(|| feed.receive()).take(feed::CAPACITY) {
            match event {
                Event::Stepped(step) => {
                    let heard = Heard { step, at: now };
                    if let Some(index) = self.register.stand_in(step.of) {
                        self.register.change(index, |stand_in| stand_in.add_any_step(&heard));
                    }
                    self.steps.add(heard);
                }
                Event::Seen(mut sighting) => {
                    self.frame = self.frame.max(sighting.frame);
                    if let Some(index) = self.register.identify(sighting.key, sighting.name.take())
                    {
                        self.register.change(index, |it| it.see(sighting, &mut self.steps, now));
                    }
                }
            }
        }
        if now - self.swept >= SWEEP_EVERY {
            self.swept = now;
            self.register.change_all(|machine| {
                machine.update_sampling(self.holders > 0, now);
                machine.sweep(&self.steps, now);
            });
        }
    }

    /// What has changed since the page last asked.
    pub fn news(&mut self, query: &Query) -> News {
        self.catch_up();
        let (now, frame, register) = (self.now(), self.frame, &mut self.register);
        let shown = register.machines.iter_mut().find(|it| Some(it.serial) == query.machine);
        let log = shown.map(|machine| {
            machine.shown_until = now.saturating_add(PAGE_PATIENCE);
            machine.update_sampling(self.holders > 0, now);
            Log::of(machine, query.after, frame)
        });
        let kinds = register.kinds.iter().enumerate().filter(|(_, it)| it.revision > query.since);
        let machines = register.machines.iter().enumerate();
        let machines = machines.filter(|(_, it)| it.revision > query.since);
        News {
            run: self.run.clone(),
            game: self.game.clone(),
            revision: register.revision,
            now,
            frame,
            missed: self.feed.missed_steps(),
            limit: register.is_full().then_some(MAX_MACHINES),
            panic: self.panic.clone(),
            hold: None,
            kinds: kinds.map(|(index, kind)| KindView::of(index, kind.graph)).collect(),
            machines: machines.map(|(index, machine)| MachineView::of(index, machine)).collect(),
            log,
        }
    }

    /// Asks for every machine's fields. Answers whether the game is likely to send them.
    pub fn begin_hold(&mut self) -> bool {
        self.catch_up();
        self.set_holders(self.holders + 1);
        let is_watched = self.register.machines.iter().any(|it| it.name.is_some() && !it.is_gone);
        is_watched && !self.owes_a_page_the_panic()
    }

    /// The news, with the number by which all logs of this same moment can be fetched.
    pub fn end_hold(&mut self, query: &Query) -> News {
        let news = self.news(query);
        let logs = self.register.machines.iter().map(|machine| Log::of(machine, 0, self.frame));
        self.held = (self.held.0 + 1, logs.collect());
        self.set_holders(self.holders - 1);
        News { hold: Some(self.held.0), ..news }
    }

    fn set_holders(&mut self, holders: usize) {
        self.holders = holders;
        let now = self.now();
        self.register.machines.iter_mut().for_each(|it| it.update_sampling(holders > 0, now));
    }

    pub fn held_logs(&self, hold: u32) -> Option<Arc<[Log]>> {
        (self.held.0 == hold).then(|| self.held.1.clone())
    }

    pub fn note_panic(&mut self, message: String) {
        self.catch_up();
        let count = self.panic.as_ref().map_or(1, |last| last.count + 1);
        self.panic = Some(Panic { count, frame: self.frame, at: self.now(), message });
        self.register.change_all(|machine| machine.find_unconfirmed(&self.steps));
    }

    pub fn note_page(&mut self, panics: u32) {
        self.page = Some((self.now(), panics));
    }

    pub fn owes_a_page_the_panic(&self) -> bool {
        self.page.zip(self.panic.as_ref()).is_some_and(|((asked, panics), panic)| {
            panics < panic.count && asked.saturating_add(PAGE_PATIENCE) > panic.at
        })
    }
}
