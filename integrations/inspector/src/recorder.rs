//! The thread that keeps the recording, and how the server and a panicking game meet it.

use std::panic::{self, PanicHookInfo};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::clip::Clip;
use crate::feed::{self, roster};
use crate::recording::{News, Query, Recording};

const THREAD_NAME: &str = "inspector";
/// Events are timed when they are received, which spares the game a look at the clock.
const RECEIVE_EVERY: Duration = Duration::from_millis(4);
/// How long a page that pauses waits for a frame in which to read every machine's fields.
const WAIT_FOR_A_FRAME: Duration = Duration::from_millis(500);
/// How long a panic waits for an open page to fetch the recording.
const WAIT_FOR_THE_PAGE: Duration = Duration::from_secs(3);
const MAX_PANIC_BYTES: usize = 500;

pub struct Recorder {
    recording: Mutex<Recording>,
    page_has_asked: Condvar,
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(THREAD_NAME.to_owned()).spawn(work).map(drop)
}

impl Recorder {
    /// Records until the program ends. Call it once.
    pub fn start() -> io::Result<&'static Self> {
        let recording = Mutex::new(Recording::new(feed::open()));
        let recorder = &*Box::leak(Box::new(Self { recording, page_has_asked: Condvar::new() }));
        spawn(move || {
            while recorder.lock().map(|mut recording| recording.catch_up()).is_some() {
                thread::sleep(RECEIVE_EVERY);
            }
        })?;
        let earlier_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            earlier_hook(panic);
            // One of our own threads may hold the lock.
            if thread::current().name() != Some(THREAD_NAME) {
                recorder.hand_over(panic);
            }
        }));
        Ok(recorder)
    }

    /// `None` after a panic of the inspector's own.
    pub fn lock(&self) -> Option<MutexGuard<'_, Recording>> {
        self.recording.lock().ok()
    }

    /// A page says with `panics` after how many of them it has fetched the recording.
    pub fn news(&self, query: &Query, panics: Option<u32>) -> Option<News> {
        let mut recording = self.lock()?;
        if let Some(panics) = panics {
            recording.note_page(panics);
            self.page_has_asked.notify_all();
        }
        Some(recording.news(query))
    }

    /// Has every machine's fields read for a whole frame, and holds the moment that follows.
    pub fn hold(&self, query: &Query) -> Option<News> {
        let is_running = self.lock()?.begin_hold();
        let (started, frame) = (Instant::now(), roster::frame());
        while is_running && roster::frame() - frame < 2 && started.elapsed() < WAIT_FOR_A_FRAME {
            thread::sleep(RECEIVE_EVERY);
        }
        Some(self.lock()?.end_hold(query))
    }

    /// Keeps the program from ending until an open page has the steps that led to `panic`.
    fn hand_over(&self, panic: &PanicHookInfo<'_>) {
        let message = Clip::of(format_args!("{panic}"), MAX_PANIC_BYTES).text;
        let Some(mut recording) = self.lock() else { return };
        recording.note_panic(message);
        let is_owed = |recording: &mut Recording| recording.owes_a_page_the_panic();
        drop(self.page_has_asked.wait_timeout_while(recording, WAIT_FOR_THE_PAGE, is_owed));
    }
}
