//! Runs the graph's proofs, and words each flaw for the user.

use crate::errors::{Errors, listed};
use crate::graph::{Analysis, Arrow, Entry, Flaw};
use crate::model::{Machine, Way};
use crate::parse::POP_HELP;
use crate::tokens::{last_segment, spelling};

/// The library counts the states under the top one in a `u16`.
const MAX_DEPTH: usize = u16::MAX as usize + 2;

pub fn graph(machine: &mut Machine, errors: &mut Errors) -> Analysis {
    let mut analysis = machine.graph.analyze();
    check_popped_types(machine, &analysis, errors);
    refuse_copy(machine, &analysis, errors);
    let machine = &*machine;
    let mut report = Report { machine, errors };
    for flaw in analysis.flaws.iter().filter(|flaw| is_mistake(flaw, machine)) {
        report.flaw(flaw);
        // A wrong edge can bring pops to states that were never meant to receive them.
        if !matches!(flaw, Flaw::NoInitial | Flaw::Unreachable { .. }) {
            analysis.answers.clear();
        }
        if matches!(flaw, Flaw::SharedOverlay { .. }) {
            analysis.built.clear();
        }
    }
    if let Some(depth @ MAX_DEPTH..) =
        analysis.max_depth.filter(|_| machine.options.unbounded.is_none())
    {
        let problem = format!(
            "the stack of `{}` can be {depth} states deep, and the limit is {}",
            machine.name,
            MAX_DEPTH - 1
        );
        errors.at(machine.name.span(), problem, "add `unbounded` to `#[machine(..)]`");
    }
    analysis
}

/// Refuses `Copy` on a manager that stores states under the top one. That storage has a destructor,
/// which keeps the order of drops.
fn refuse_copy(machine: &mut Machine, analysis: &Analysis, errors: &mut Errors) {
    let is_flat =
        machine.options.unbounded.is_none() && analysis.max_depth.is_none_or(|depth| depth == 1);
    machine.options.derives.retain(|derive| {
        let is_refused = !is_flat && last_segment(derive) == "Copy";
        if is_refused {
            let problem = "a manager with a stack or parents cannot be `Copy`, since it drops its states top first";
            errors.over(derive, problem, "derive only `Clone`, which costs the same");
        }
        !is_refused
    });
}

/// Refuses `pop(Playing)` where it is `Playing` that would receive it: that was meant as a target.
fn check_popped_types(machine: &mut Machine, analysis: &Analysis, errors: &mut Errors) {
    for &(push, popper) in &analysis.answers {
        let receiver = &machine.states[push.source].name;
        let mut popped = machine.states[popper].declared.pop_values.iter().map(|(_, ty)| ty);
        let Some(ty) = popped.find(|ty| *receiver == spelling(ty)) else { continue };
        if machine.doubts.states.insert(popper) {
            let problem = format!(
                "a `pop` has no target, so this would hand `{receiver}` a second `{receiver}`"
            );
            errors.over(ty, problem, POP_HELP);
        }
    }
}

fn is_mistake(flaw: &Flaw, machine: &Machine) -> bool {
    if let Flaw::Growth { cycle } = flaw {
        // A push within one parent, or of an overlay, often closes a cycle too, which is no second
        // mistake.
        let Machine { graph, .. } = machine;
        let is_refused = |&edge: &Arrow| {
            graph.parent_around_push(edge).is_some()
                || edge.verb.adds_layer() && graph.overlays.contains(&edge.target)
        };
        if machine.options.unbounded.is_some() || cycle.iter().any(is_refused) {
            return false;
        }
    }
    machine.doubts.leave(flaw) && !machine.states.is_empty()
}

struct Report<'a> {
    machine: &'a Machine,
    errors: &'a mut Errors,
}

impl Report<'_> {
    fn flaw(&mut self, flaw: &Flaw) {
        match *flaw {
            Flaw::NoInitial => self.no_initial(),
            Flaw::Unreachable { state, ref behind } => self.unreachable(state, behind),
            Flaw::Underflow { popper, ref route } => self.underflow(popper, route),
            Flaw::Growth { ref cycle } => self.growth(cycle),
            Flaw::SharedOverlay { ref route } => self.shared_overlay(route),
            Flaw::OverlayPopsValue { popper, overlay } => self.overlay_pops_value(popper, overlay),
            Flaw::PushWithinParent { push, parent } => self.push_within_parent(push, parent),
            Flaw::TwoReceivers { popper, inner, outer } => self.two_receivers(popper, inner, outer),
        }
    }

    fn no_initial(&mut self) {
        let name = &self.machine.name;
        let help = format!(
            "put `#[state(initial)]` on the state that it starts in, such as `{}`",
            self.name(0)
        );
        self.errors.at(name.span(), format!("`{name}` has no initial state"), help);
    }

    fn unreachable(&mut self, state: usize, behind: &[usize]) {
        let name = self.name(state);
        let mut problem = format!("`{name}` cannot be reached from an initial state");
        if !behind.is_empty() {
            let behind = listed(behind.iter().map(|&state| self.name(state)));
            problem += &format!("\nnote: that also cuts off {behind}");
        }
        let help = format!(
            "add `goto({name})` or `push({name})` to a state that is reached, or mark it `initial`"
        );
        self.errors.at(self.machine.states[state].name.span(), problem, help);
    }

    fn underflow(&mut self, popper: usize, route: &[Entry]) {
        let name = self.name(popper);
        let problem = format!(
            "`{name}` can `pop` with no state under it\nnote: this route leaves it at the bottom of the stack:{}",
            self.route(route),
        );
        let help = match route.last() {
            Some(last) if self.machine.graph.overlays.contains(&last.target()) => format!(
                "only `any(push({}))` may lead to an overlay: remove this other way in",
                self.name(last.target())
            ),
            Some(Entry::Edge(edge)) => {
                let target = self.name(edge.target);
                format!(
                    "get there with `push({target})`, or have `{name}` leave by `goto` instead of `pop`"
                )
            }
            _ => format!(
                "start at a state that pushes it, or have `{name}` leave by `goto` instead of `pop`"
            ),
        };
        self.errors.at(self.machine.edge(Some(popper), Way::Pop).span, problem, help);
    }

    fn growth(&mut self, cycle: &[Arrow]) {
        let (push, last) = (cycle[0], cycle[cycle.len() - 1]);
        let problem = format!(
            "the stack can grow without end\nnote: each round of this cycle leaves another `{}` on it:{}",
            self.name(push.source),
            self.route(&cycle.iter().copied().map(Entry::Edge).collect::<Vec<_>>()),
        );
        // The edge that leaves the pushed states for good is the likeliest mistake.
        let way_back = cycle.iter().find(|edge| edge.verb.replaces_layer()).unwrap_or(&last);
        let help = format!(
            "turn the `push` into `goto({})`, or have `{}` leave by `pop` or `reset({})`\n\
             help: if the stack is meant to grow, add `unbounded` to `#[machine(..)]`",
            self.name(push.target),
            self.name(way_back.source),
            self.name(way_back.target),
        );
        self.errors.at(self.machine.declaration(push).span, problem, help);
    }

    fn shared_overlay(&mut self, route: &[Entry]) {
        let last = route[route.len() - 1];
        let (overlay, state) = (self.name(route[0].target()), self.name(last.target()));
        let (problem, help) = match last {
            Entry::Edge(_) => (
                format!(
                    "`{state}` could stand both in the overlay `{overlay}` and in another layer\nnote: this route puts it in the overlay:{}",
                    self.route(route)
                ),
                format!(
                    "leave the overlay by `reset({state})` or `pop`, or give it a state of its own"
                ),
            ),
            Entry::Start(_) | Entry::Overlay(_) => (
                format!("the overlay `{overlay}` could stand in another layer too"),
                format!(
                    "only `any(push({overlay}))` may lead to it or its parents: remove the other ways in"
                ),
            ),
        };
        self.errors.at(self.machine.entry_span(last), problem, help);
    }

    fn overlay_pops_value(&mut self, popper: usize, overlay: usize) {
        let (name, overlay) = (self.name(popper), self.name(overlay));
        let problem = format!(
            "`{name}` cannot pop a value: the overlay `{overlay}` opens over any state, so none would receive it"
        );
        let edges = &self.machine.edges[self.machine.edges_of(Some(popper))];
        if let Some(pop) = edges.iter().find(|edge| edge.way == Way::Pop && edge.payload.is_some())
        {
            let help = "write a plain `pop`, and leave the value in the context";
            self.errors.at(pop.span, problem, help);
        }
    }

    fn push_within_parent(&mut self, push: Arrow, parent: usize) {
        let source = self.name(push.source);
        let target = self.name(push.target);
        let parent = self.name(parent);
        let problem = format!(
            "`{source}` cannot push `{target}`: both are within `{parent}`, which would stand on the stack twice"
        );
        let help = format!("declare `goto({target})` instead, or push a state outside `{parent}`");
        self.errors.at(self.machine.declaration(push).span, problem, help);
    }

    fn two_receivers(&mut self, popper: usize, inner: Arrow, outer: Arrow) {
        let (child, parent) = (self.name(inner.source), self.name(outer.source));
        let problem = format!(
            "the value that `{}` pops could go to `{child}` or to its parent `{parent}`\nnote: both of these pushes lead to it:{}",
            self.name(popper),
            self.route(&[Entry::Edge(inner), Entry::Edge(outer)]),
        );
        let help = format!(
            "for each to get its own answer, let each push a variant of its own, and make the dialog's type generic\n\
             help: the guide shows how, under \"One dialog that asks two questions\" in docs/recipes/screens.md\n\
             help: if only `{parent}` needs the answer, have `{child}` pass the event and leave the push to it"
        );
        self.errors.at(self.machine.declaration(inner).span, problem, help);
    }

    fn name(&self, state: usize) -> String {
        self.machine.states[state].name.to_string()
    }

    /// Prints a route with each edge on a line. A long one loses its middle.
    fn route(&self, entries: &[Entry]) -> String {
        const KEPT_AT_EACH_END: usize = 7;
        let mut lines: Vec<String> = entries
            .iter()
            .map(|entry| match *entry {
                Entry::Start(state) => format!("start at {}", self.name(state)),
                Entry::Overlay(state) => format!("any: push({})", self.name(state)),
                Entry::Edge(edge) => {
                    format!("{}: {}({})", self.name(edge.source), edge.verb, self.name(edge.target))
                }
            })
            .collect();
        if lines.len() > 2 * KEPT_AT_EACH_END + 1 {
            let middle = KEPT_AT_EACH_END..lines.len() - KEPT_AT_EACH_END;
            let summary = format!("... {} more edges ...", middle.len());
            lines.splice(middle, [summary]);
        }
        format!("\n  {}", lines.join("\n  "))
    }
}
