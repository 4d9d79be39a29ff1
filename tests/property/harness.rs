//! Plays random moves on a machine and on the model, and compares them after each.

use std::{mem, thread};

use fastrand::Rng;

use crate::case::Case;
use crate::model::Model;
use crate::moves::{Move, random_tab};
use crate::pairing::{Pairing, sorted};
use crate::script::{Mood, Script};
use crate::spec::{Spec, StateSpec};
use crate::subject::{Call, ScriptOf, Subject};
use crate::trace::{self, Entry, Label};
use crate::{data, unsettled};

/// A release build has time for more. Its runs differ too, once decisions have failed to settle.
const SEEDS: u64 = if cfg!(debug_assertions) { 200 } else { 500 };
const MOVES: usize = 100;

/// How deep an `unbounded` machine must get: deeper than any stack without a repeated state.
fn deep_enough<M: Subject>() -> usize {
    M::spec().states.len() + 1
}

/// Checks machine `M` against the model, and that the runs met all of `cases`.
pub fn check<M: Subject>(cases: &[&[Case]]) {
    let mut model = Model::new(M::spec());
    let depths = (0..SEEDS).map(|seed| Run::<M>::new(seed, &mut model).play());
    let deepest = depths.max();

    match M::GRAPH.max_depth() {
        Some(max_depth) => assert_eq!(deepest, Some(max_depth), "the greatest depth"),
        None => assert!(deepest >= Some(deep_enough::<M>()), "{deepest:?} is shallow"),
    }
    let missed = missed(M::spec(), &model, cases);
    assert!(missed.is_empty(), "no run met these: {missed:#?}");
}

/// The cases that were not met, the triggers that never fired and the edges that were never taken.
fn missed(spec: &Spec, model: &Model, cases: &[&[Case]]) -> Vec<String> {
    let cases = cases.concat().into_iter().filter(|case| !model.cases_met.contains(case));
    let mut missed: Vec<_> = cases.map(|case| format!("{case:?}")).collect();
    for StateSpec { name, triggers, edges, .. } in spec.states.iter().chain([&spec.any]) {
        for trigger in triggers.iter().filter(|trigger| trigger.edge.is_some()) {
            if !model.triggers_fired.contains(&(name, trigger.rank)) {
                missed.push(format!("{name}: {trigger:?}"));
            }
        }
        let edges = edges.iter().filter(|&&edge| !model.edges_taken.contains(&(name, edge)));
        missed.extend(edges.map(|edge| format!("{name}: {edge:?}")));
    }
    missed
}

struct Run<'a, M> {
    seed: u64,
    rng: Rng,
    moves: Vec<Move>,
    machine: M,
    model: &'a mut Model,
    pairing: Pairing,
    /// A rebuilt stack proves nothing about the depth that steps can reach.
    grew_from_start: bool,
}

impl<'a, M: Subject> Run<'a, M> {
    fn new(seed: u64, model: &'a mut Model) -> Self {
        Self {
            seed,
            rng: Rng::with_seed(seed),
            moves: Vec::new(),
            machine: M::default(),
            model,
            pairing: Pairing::default(),
            grew_from_start: false,
        }
    }

    /// Returns the greatest depth that steps reached.
    fn play(mut self) -> usize {
        let (mut deepest, climbs) = (0, self.seed.is_multiple_of(7));
        for _ in 0..MOVES {
            let next = Move::random(M::spec(), &self.model.stack, climbs, &mut self.rng);
            self.make(next);
            if self.grew_from_start {
                deepest = deepest.max(self.model.stack.len());
            }
        }
        self.make(Move::Drop);
        deepest
    }

    fn make(&mut self, next: Move) {
        self.moves.push(next.clone());
        match next {
            Move::Call(call) => self.call(call),
            Move::Start(state) => self.start(state),
            Move::StartingAt { state, reenter } => self.starting_at(state, reenter),
            Move::Rebuild { stack, reenter } => self.rebuild(stack, reenter),
            Move::Clone => self.continue_with_copy(self.machine.clone()),
            Move::SaveAndLoad => {
                let saved = serde_json::to_string(&self.machine).unwrap();
                self.continue_with_copy(serde_json::from_str(&saved).unwrap());
            }
            Move::Drop => self.replace(M::default(), Vec::new()),
        }
        self.compare();
    }

    fn compare_traces(&mut self) {
        let trace = trace::take();
        let mut expected = mem::take(&mut self.model.trace);
        expected.retain(|entry| M::IS_OBSERVED || !matches!(entry, Entry::Changed(..)));
        assert_eq!(trace, expected, "machine, then model");
        self.pairing.follow(&trace);
    }

    fn compare(&mut self) {
        self.compare_traces();
        let view = self.machine.view();
        assert_eq!(view, self.model.view(), "machine, then model");

        assert!(self.machine.stack().map(M::label).eq(view.stack.iter().copied()));
        assert_eq!(self.machine.current().map(M::label), view.current);
        let offset = self.rng.u32(..1000);
        if let Some(pose) = self.machine.ask_pose(offset) {
            assert_eq!(pose, self.model.pose(offset), "the pose of {:?}", view.stack);
        }

        self.pairing.assert_settled(M::spec(), &view.stack, self.model.covered());

        let states = view.stack.iter().map(|state| M::spec().state(state.name));
        let held = states.filter(|state| state.has_data()).count();
        assert_eq!(usize::try_from(data::live_marks()), Ok(held), "marks alive");

        assert!(M::GRAPH.max_depth().is_none_or(|max| view.depth <= max));
        let misplaced = M::spec().first_misplaced(&view.stack);
        assert_eq!(misplaced, None, "{:?} could not be loaded", view.stack);
    }

    /// A new script for the machine, of which the model gets a copy.
    fn script(&mut self) -> ScriptOf<M> {
        // From runs that are never calm, to runs that mostly are.
        let mood = match (self.rng.u64(..4) < self.seed % 4, self.rng.u8(..32)) {
            (true, _) => Mood::Calm,
            (false, 0) => Mood::Stubborn(self.rng.usize(..60)),
            (false, 1..12) => Mood::Watchful,
            (false, _) => Mood::Lively,
        };
        let tabs = [(); 2].map(|()| random_tab(M::spec(), &mut self.rng));
        self.model.script = Script::new(self.rng.fork(), M::CAN_FAIL, mood, tabs);
        self.model.script.clone().with_ids(trace::id_of)
    }

    fn call(&mut self, call: Call) {
        let mut script = self.script();
        let expected = self.model.call(call);
        let returned = unsettled::catch(|| self.machine.call(call, &mut script));
        self.compare_traces();
        assert_eq!(returned, expected, "machine, then model");
        assert_eq!(script.with_ids(trace::name_of), self.model.script, "machine, then model");
    }

    fn start(&mut self, state: Label) {
        self.replace(M::default(), Vec::new());
        let mut script = self.script();
        self.machine = M::begin(state, Some(&mut script));
        self.model.start(state);
        assert_eq!(script.with_ids(trace::name_of), self.model.script, "machine, then model");
        self.grew_from_start = true;
    }

    fn starting_at(&mut self, state: Label, reenter: bool) {
        self.replace(M::begin(state, None), M::spec().built_around(state));
        self.grew_from_start = true;
        self.model.meet(Case::StartingAt);
        if reenter {
            self.reenter();
        }
    }

    fn reenter(&mut self) {
        self.pairing = Pairing::default();
        self.call(Call::Reenter);
    }

    fn rebuild(&mut self, stack: Vec<Label>, reenter: bool) {
        let build = || -> Vec<_> { stack.iter().copied().map(M::build).collect() };
        let misplaced = M::spec().first_misplaced(&stack);

        let saved = serde_json::to_string(&build()).unwrap();
        let loads = serde_json::from_str::<M>(&saved).is_ok();
        assert_eq!(loads, misplaced.is_none(), "whether {saved} loads");
        only_drops();

        let is_overlay = |state: &Label| M::spec().is_overlay(state.name);
        match M::rebuild(build()) {
            Ok(machine) => {
                assert_eq!(misplaced, None, "an invalid stack was accepted");
                self.model.meet(Case::ValidStack);
                self.model.meet_if(stack.iter().any(is_overlay), Case::OverlayLoaded);
                self.model.meet_if(stack.iter().any(|state| state.elapsed > 0), Case::TimeLoaded);
                self.grew_from_start = false;
                self.replace(machine, stack);
                if reenter {
                    self.reenter();
                }
            }
            Err(error) => {
                assert_eq!(Some(error), misplaced.map(|at| (at, stack[at].name)));
                self.model.meet(Case::InvalidStack);
                let (below, rest) = stack.split_at(error.0);
                let is_repeated = below.iter().any(|state| state.name == error.1);
                self.model.meet_if(is_repeated && is_overlay(&rest[0]), Case::SecondOverlayRefused);
                // No order is promised for the states of a refused stack.
                assert_eq!(sorted(&only_drops()), sorted(&stack));
            }
        }
    }

    fn continue_with_copy(&mut self, copy: M) {
        assert_eq!(copy, self.machine);
        self.replace(copy, self.model.stack.clone());
    }

    fn replace(&mut self, machine: M, stack: Vec<Label>) {
        self.machine = machine;
        self.model.replace(stack);
        self.pairing = Pairing::rebuilt(M::spec(), &self.model.stack, self.model.covered());
    }
}

/// Takes the trace, in which no hook may have run, and gives the states that were dropped.
fn only_drops() -> Vec<Label> {
    let dropped = |entry| match entry {
        Entry::Dropped(state) => state,
        entry => panic!("rebuilding a stack led to {entry:?}"),
    };
    trace::take().into_iter().map(dropped).collect()
}

impl<M> Drop for Run<'_, M> {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("seed {} failed at the last of these moves:", self.seed);
            self.moves.iter().for_each(|made| eprintln!("  {made:?}"));
        }
    }
}
