//! The line that a game runs on every frame, for every machine that it shows.

use std::fmt::{self, Debug, Display, Write};
use std::hash::{Hash, Hasher};
use std::ptr;

use rustc_hash::FxHasher;
use statemachine::{Machine, Manager, StateId};

use crate::feed::roster::{self, News};
use crate::feed::{self, Event, Name, Place, Sighting, Stack};

const MAX_NAME_BYTES: usize = 100;
const MAX_FIELDS_BYTES: usize = 4096;

/// Shows a machine on the page, under a name. Call it once a frame, after the machine's update.
///
/// For one of a crowd, add an id that is `Hash` and `Display`, such as an entity. The page then
/// follows it when it moves in memory.
///
/// ```
/// # use statemachine::machine;
/// # #[machine] enum Enemy { #[state(initial)] Idle }
/// # impl EnemyHooks for Idle {}
/// # let boss = EnemyMachine::start(Idle);
/// # let enemies = [(7, EnemyMachine::start(Idle))];
/// use statemachine_inspector::watch;
///
/// watch!("boss", boss);
/// for (id, enemy) in &enemies {
///     watch!("enemy", id, enemy);
/// }
/// ```
///
/// The name is a `&str` or a `String`. The manager is only borrowed, and may be behind references
/// or smart pointers. If its enum implements `Debug`, the page shows each state's fields. It works
/// from any thread, and does nothing before [`start`](crate::start).
#[macro_export]
macro_rules! watch {
    ($name:expr, $manager:expr $(,)?) => {
        $crate::watch!(@ $name, ::core::option::Option::None::<&u8>, $manager)
    };
    ($name:expr, $id:expr, $manager:expr $(,)?) => {
        $crate::watch!(@ $name, ::core::option::Option::Some(&$id), $manager)
    };
    (@ $name:expr, $id:expr, $manager:expr) => {{
        #[allow(unused_imports)]
        use $crate::__private::{AsManager as _, WithFields as _, WithoutFields as _};
        // Unlike a `let`, this keeps the temporaries of `$manager` alive, such as a lock's guard.
        match $manager.__as_manager() {
            watched => $crate::__private::watch(&$name, $id, watched.0, (&watched).__fields()),
        }
    }};
}

/// The manager that was given to `watch!`.
pub struct Watched<'a, M>(pub &'a M);

/// A method, so that the compiler finds the manager behind any number of pointers.
pub trait AsManager: Sized {
    #[inline(always)]
    fn __as_manager(&self) -> Watched<'_, Self> {
        Watched(self)
    }
}

impl<M: Manager> AsManager for M {}

type Fields<M> = Option<fn(&<M as Manager>::Machine) -> &dyn Debug>;

/// A method call prefers this to [`WithoutFields`], which needs one more `&`.
pub trait WithFields<M: Manager> {
    fn __fields(&self) -> Fields<M>;
}

impl<M: Manager<Machine: Debug>> WithFields<M> for Watched<'_, M> {
    #[inline(always)]
    fn __fields(&self) -> Fields<M> {
        Some(|state| state)
    }
}

pub trait WithoutFields<M: Manager> {
    #[inline(always)]
    fn __fields(&self) -> Fields<M> {
        None
    }
}

impl<M: Manager> WithoutFields<M> for &Watched<'_, M> {}

/// Checks that the machine is as the recorder last heard, which it nearly always is.
#[inline(always)]
pub fn watch<M: Manager, Id: Hash + Display + ?Sized>(
    name: &str,
    id: Option<&Id>,
    manager: &M,
    fields: Fields<M>,
) {
    let place = Place::of::<M>(ptr::from_ref(manager).addr());
    let top = manager.current().map_or(Stack::NO_STATE, |state| state.id().index() as u16);
    let key = key(name, id);
    if !roster::visit_quietly(place, key, top) {
        report(key, name, id, manager, fields);
    }
}

/// With a literal name, only the id is left to hash at run time.
#[inline(always)]
fn key<Id: Hash + ?Sized>(name: &str, id: Option<&Id>) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(name.as_bytes());
    if let Some(id) = id {
        id.hash(&mut hasher);
    }
    hasher.finish()
}

#[cold]
fn report<M: Manager, Id: Display + ?Sized>(
    key: u64,
    name: &str,
    id: Option<&Id>,
    manager: &M,
    fields: Fields<M>,
) {
    let Some(feed) = feed::get() else { return };
    let place = Place::of::<M>(ptr::from_ref(manager).addr());
    let Some(slot) = roster::find(place).or_else(|| roster::admit(place)) else { return };
    let news = slot.visit_with_news(key);
    let stack = Stack::of(manager);
    let name = news.needs_name.then(|| {
        let text = match id {
            Some(id) => clipped(format_args!("{name} {id}"), MAX_NAME_BYTES),
            None => clipped(format_args!("{name}"), MAX_NAME_BYTES),
        };
        let (graph, has_fields) = (const { &M::GRAPH }, fields.is_some());
        Box::new(Name { key, text, graph, has_fields, has_arrived: news.has_arrived })
    });
    let fields = fields.filter(|_| news.needs_fields).map(|debug| {
        let states = manager.stack().skip(stack.hidden());
        states.map(|state| clipped(format_args!("{:#?}", debug(state)), MAX_FIELDS_BYTES)).collect()
    });
    let News { frame, last_visit, .. } = news;
    if feed.send(Event::Seen(Sighting { place, frame, last_visit, stack, name, fields })) {
        slot.note_sighting(&news, key, stack.top());
    }
}

/// Formats no further than `limit`, so that a state that holds a whole level costs no more.
fn clipped(text: fmt::Arguments<'_>, limit: usize) -> String {
    struct Clip(String, usize);

    impl Write for Clip {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let Self(kept, limit) = self;
            for c in text.chars() {
                if kept.len() >= *limit {
                    return Err(fmt::Error);
                }
                kept.push(c);
            }
            Ok(())
        }
    }

    let mut clip = Clip(String::new(), limit);
    if clip.write_fmt(text).is_err() {
        clip.0.push('…');
    }
    clip.0
}
