//! The line that a game runs on every frame, for every machine that it shows.

use std::any::TypeId;
use std::fmt::{Debug, Display};
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use statemachine::observe::Trail;
use statemachine::{Machine, Manager, StateId};

use crate::clip::Clip;
use crate::feed::roster::{self, Slot};
use crate::feed::{self, Event, Name, Sample, Sighting, Stack, Type};

const MAX_NAME_BYTES: usize = 100;
const MAX_FIELDS_BYTES: usize = 4096;
/// For each time that a sample's text runs over by this much, a later sample is left out.
const EXCESS_BYTES_A_SAMPLE: usize = 16_384;

/// Shows a machine on the page, under a name. Call it once a frame, after the machine's update.
///
/// Each of a crowd needs an id that is `Hash` and `Display`, such as an entity. A machine with no
/// id has its fields read after each step, so that the page can look back at them.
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
    let (key, mark) = (key::<M, Id>(name, id), mark(manager));
    if !roster::visit_quietly(key, mark) {
        report(key, mark, name, id, manager, fields);
    }
}

#[inline(always)]
fn type_of<M: Manager>() -> Type {
    Type { id: TypeId::of::<<M::Machine as Machine>::Id>(), graph: const { &M::GRAPH } }
}

/// With a literal name, only the id is left to hash at run time.
#[inline(always)]
fn key<M: Manager, Id: Hash + ?Sized>(name: &str, id: Option<&Id>) -> u64 {
    let mut hasher = FxHasher::default();
    type_of::<M>().id.hash(&mut hasher);
    hasher.write(name.as_bytes());
    if let Some(id) = id {
        id.hash(&mut hasher);
    }
    hasher.finish()
}

/// A number that changes whenever the stack does. The latest step's serves, except where a load
/// has left none, or a panic has ended the machine without one.
#[inline(always)]
fn mark(manager: &impl Manager) -> u64 {
    let step = Trail::of(manager).latest_step();
    if step != 0 && manager.current().is_some() {
        return step;
    }
    // A seed, so that no stack's hash is as small as a step's number.
    let mut hasher = FxHasher::with_seed(usize::MAX / 3);
    hasher.write_u64(step);
    manager.stack().for_each(|state| hasher.write_usize(state.id().index()));
    hasher.finish()
}

#[cold]
fn report<M: Manager, Id: Display + ?Sized>(
    key: u64,
    mark: u64,
    name: &str,
    id: Option<&Id>,
    manager: &M,
    fields: Fields<M>,
) {
    let Some(feed) = feed::get() else { return };
    let Some(slot) = roster::find(key).or_else(|| roster::admit(key)) else { return };
    let (frame, stack) = (slot.visit(), Stack::of(manager));
    let needs_name = slot.take_request_for_name();
    let name = needs_name.then(|| {
        let clip = |text: &dyn Display| Clip::of(format_args!("{text}"), MAX_NAME_BYTES).text;
        let id = id.map(|id| clip(&id));
        Box::new(Name { text: clip(&name), id, of: type_of::<M>(), has_fields: fields.is_some() })
    });
    // Unless a page shows it, a machine only comes here when it has changed.
    let needs_sample = (id.is_none() || slot.is_sampled()) && !slot.take_rest();
    let sample = needs_sample.then(|| sample(manager, stack.hidden(), fields, slot));
    let step = Trail::of(manager).latest_step();
    if feed.send(Event::Seen(Sighting { key, step, frame, stack, name, sample })) {
        slot.note_sent(mark);
    } else if needs_name {
        slot.ask_for_name();
    }
}

#[inline(never)]
fn sample<M: Manager>(manager: &M, hidden: usize, fields: Fields<M>, slot: &Slot) -> Box<Sample> {
    let mut excess = 0;
    let texts = manager.stack().skip(hidden).filter_map(|state| {
        let clip = Clip::of(format_args!("{:#?}", fields?(state)), MAX_FIELDS_BYTES);
        excess += clip.excess;
        Some(clip.text)
    });
    let sample = Sample { fields: texts.collect(), timers: Trail::of(manager).timers().collect() };
    // A state that holds a whole level would otherwise slow each frame.
    slot.rest_for((excess / EXCESS_BYTES_A_SAMPLE).try_into().unwrap_or(u16::MAX));
    Box::new(sample)
}
