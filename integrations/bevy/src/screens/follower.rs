//! Gathers the moments of each step of the screens, and has Bevy make the transition.

use std::mem;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use bevy_state::state::FreelyMutableState;
use statemachine::__private::Moment;
use statemachine::StateId;

use super::bevy_states;
use super::scopes::{self, Exit};
use super::transition::Transition;
use crate::delivery::Follower;
use crate::difference::Replay;
use crate::journal::Entry;
use crate::letters::{Letter, News};
use crate::manager::{Id, ScreensManager};

/// The stack as of the last transition, so that no system of a screen runs before its `OnEnter`.
#[derive(Resource)]
pub struct Screens<S: States> {
    pub(super) stack: Vec<S>,
}

#[derive(Clone, Copy)]
pub struct SubState<S> {
    pub screen: S,
    pub add: fn(&mut App),
    pub begin: fn(&mut World),
    pub end: fn(&mut World),
}

/// The step that is being heard.
#[derive(Resource)]
struct Hearing<S: States> {
    stack: Vec<S>,
    replay: Replay,
    /// Each state on the stack, with the number of the letter that entered it, oldest first.
    visits: Vec<(S, u64)>,
    exits: Vec<Exit<S>>,
    entered: Vec<S>,
    is_loading: bool,
    sub_states: Vec<SubState<S>>,
}

pub fn add<M: ScreensManager>(app: &mut App, sub_states: Vec<SubState<Id<M>>>) {
    app.insert_resource(Screens::<Id<M>> { stack: Vec::new() })
        .insert_resource(Hearing {
            stack: Vec::new(),
            replay: Replay::default(),
            visits: Vec::new(),
            exits: Vec::new(),
            entered: Vec::new(),
            is_loading: false,
            sub_states,
        })
        .insert_resource(Follower::<M> {
            before_batch: before_batch::<M>,
            hear: hear::<M>,
            after_batch: after_batch::<M>,
        });
}

fn before_batch<M: ScreensManager>(world: &mut World) -> bool {
    if world.contains_resource::<NextState<Id<M>>>() {
        world.remove_resource::<NextState<Id<M>>>();
        let error = format!(
            "the states of `{}` come from its machine: remove `init_state` or `insert_state`, and \
             write `commands.apply_step(..)` in place of `NextState`",
            M::GRAPH.name()
        );
        world.commands().queue(|_: &mut World| -> Result { Err(error.into()) });
        world.flush();
    }
    scopes::date_new::<M>(world);
    // It is not there while it runs, as when the `OnEnter` of another state calls `report_steps`.
    world.resource::<Schedules>().contains(StateTransition)
}

fn hear<M: ScreensManager>(world: &mut World, letter: &Letter<Id<M>>) {
    let mut hearing = world.resource_mut::<Hearing<Id<M>>>();
    match letter.news {
        // A step that a panic has cut short has no end of its own.
        News::Entry(Entry::State(Moment::Exit, _)) if !hearing.entered.is_empty() => {
            end_step::<M>(world);
            hear::<M>(world, letter);
        }
        News::Entry(Entry::State(moment, state)) => hearing.note(moment, state, letter.number),
        News::Entry(Entry::Step(_)) | News::Settled => end_step::<M>(world),
        News::Loading => hearing.is_loading = true,
        News::Moved => {}
    }
}

fn after_batch<M: ScreensManager>(world: &mut World, had_letters: bool) {
    if had_letters { end_step::<M>(world) } else { scopes::end_report::<M>(world) }
}

impl<S: StateId + States> Hearing<S> {
    fn note(&mut self, moment: Moment, state: S, now: u64) {
        self.replay.follow(&mut self.stack, moment, state);
        match moment {
            Moment::Enter => {
                self.visits.push((state, now));
                self.entered.push(state);
            }
            Moment::Exit => {
                let visit = self.visits.iter().rposition(|&(visited, _)| visited == state);
                let since = visit.map(|index| self.visits.remove(index).1);
                let over_copy_since = since.filter(|_| self.stack.contains(&state));
                self.exits.push(Exit { state, at: now, over_copy_since, is_load: self.is_loading });
            }
            Moment::Pause | Moment::Resume => {}
        }
    }
}

fn end_step<M: ScreensManager>(world: &mut World) {
    let mut hearing = world.resource_mut::<Hearing<Id<M>>>();
    hearing.replay.end_step();
    hearing.is_loading = false;
    let (exits, entered) = (mem::take(&mut hearing.exits), mem::take(&mut hearing.entered));
    if exits.is_empty() && entered.is_empty() {
        return;
    }
    let (new, sub_states) = (hearing.stack.clone(), hearing.sub_states.clone());
    let old = world.resource::<Screens<Id<M>>>().stack.clone();

    let has_left =
        |screen| exits.iter().any(|it| it.state == screen && it.over_copy_since.is_none());
    let ending = sub_states.iter().filter(|sub| has_left(sub.screen));
    ending.clone().for_each(|sub| (sub.end)(world));
    // Bevy makes one transition of a state at a time, and a restart is two.
    if ending.clone().any(|sub| new.contains(&sub.screen)) {
        world.run_schedule(StateTransition);
    }
    let is_new = |screen| new.contains(&screen) && (has_left(screen) || !old.contains(&screen));
    sub_states.iter().filter(|sub| is_new(sub.screen)).for_each(|sub| (sub.begin)(world));

    let tops = change_top(world, old.last().copied(), new.last().copied(), &entered);
    world.resource_mut::<Screens<Id<M>>>().stack = new;
    world.insert_resource(Transition { exits, entered, tops });
    world.run_schedule(StateTransition);
    world.remove_resource::<Transition<Id<M>>>();
}

fn change_top<S: FreelyMutableState + Copy>(
    world: &mut World,
    old: Option<S>,
    new: Option<S>,
    all_entered: &[S],
) -> Option<OnTransition<S>> {
    if old == new && new.is_none_or(|top| !all_entered.contains(&top)) {
        // The step was beneath an overlay. Bevy says this of a state that stays as it is.
        let allow_same_state_transitions = false;
        let (exited, entered) = (old, new);
        world.write_message(StateTransitionEvent { exited, entered, allow_same_state_transitions });
        return None;
    }
    bevy_states::change(world, old, new);
    Some(OnTransition { exited: old?, entered: new? })
}
