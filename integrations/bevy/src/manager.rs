//! The traits through which the plugin reaches what only the macro knows.

use std::marker::PhantomData;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParamItem;
use bevy_state::state::FreelyMutableState;
use statemachine::__private::{Below, Stack};
use statemachine::{Machine, Manager, Next, Source};

use crate::context::Context;
use crate::supply::{Asked, Supply};
use crate::tracked::Tracked;

/// The manager of a `#[machine(bevy)]` that derives `Component` or `Resource`.
///
/// The macro implements this. Name it to write a plugin that serves any machine.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the manager of a machine for Bevy",
    label = "expected a manager, such as `EnemyMachine` for `enum Enemy`",
    note = "write `#[machine(bevy, derive(Component))]`, or `derive(Resource)` for screens"
)]
pub trait BevyManager:
    Manager<Machine: Machine<Id: Send + Sync>> + Component<Mutability = Mutable> + Default
{
    #[doc(hidden)]
    type Below: Below<Self::Machine>;

    /// `AnyState`, which stands for the source in a call that takes no step.
    #[doc(hidden)]
    type Anyone: Source<Self::Machine> + 'static;

    #[doc(hidden)]
    fn holding(tracked: Tracked<Self::Machine, Self::Below>) -> Self;

    #[doc(hidden)]
    fn tracked(&mut self) -> &mut Tracked<Self::Machine, Self::Below>;

    /// Visits each state's type, in the order of declaration.
    #[doc(hidden)]
    fn visit_states(visitor: &mut impl StateVisitor);

    #[doc(hidden)]
    fn visit_context<S: Source<Self::Machine>, V: ContextVisitor<Self, S>>(visitor: V)
    -> V::Output;

    /// Whether its id is one of Bevy's `States`, which nothing in the world serves.
    #[doc(hidden)]
    fn lacks_screens(_: &World) -> bool {
        false
    }
}

/// A [`BevyManager`] that is a resource, and whose id is one of Bevy's `States`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the manager of a machine of screens",
    label = "expected a manager, such as `ScreenMachine` for `enum Screen`",
    note = "write `#[machine(bevy, derive(Resource), id(derive(States)))]`"
)]
pub trait ScreensManager: BevyManager<Machine: Machine<Id: FreelyMutableState>> + Resource {}

#[diagnostic::do_not_recommend]
impl<M: BevyManager<Machine: Machine<Id: FreelyMutableState>> + Resource> ScreensManager for M {}

/// Leads from an enum to its manager, so that a step says which machine it is for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a machine for Bevy",
    note = "write `#[machine(bevy, derive(Component))]`, or `derive(Resource)` for screens"
)]
#[doc(hidden)]
pub trait Managed: Machine {
    type Manager;
}

pub type Id<M> = <<M as Manager>::Machine as Machine>::Id;
pub type StackOf<M> = Stack<<M as Manager>::Machine, <M as BevyManager>::Below>;
pub type TrackedOf<M> = Tracked<<M as Manager>::Machine, <M as BevyManager>::Below>;

#[doc(hidden)]
pub trait StateVisitor {
    fn visit<S: 'static>(&mut self);
}

/// Wants to call a manager's methods, and is shown how to find their context.
#[doc(hidden)]
pub trait ContextVisitor<M: Manager, S> {
    type Output;

    fn visit<P: Supply>(self, caller: Caller<M, S, P>) -> Self::Output;
}

#[doc(hidden)]
pub enum Call<M: Machine, S> {
    Reenter,
    Stop,
    Apply(Next<M, S>),
}

/// Takes the context of an entity's machine out of `P`, and makes the call.
pub type Caller<M, S, P> = fn(
    &mut M,
    Call<<M as Manager>::Machine, S>,
    &mut SystemParamItem<<P as Supply>::Param>,
    Entity,
) -> Result;

/// Lists what supplies a context, one parameter at a time.
#[doc(hidden)]
pub struct Params<P>(PhantomData<P>);

impl Params<Asked<()>> {
    pub const NONE: Self = Self(PhantomData);
}

impl<P: Supply> Params<P> {
    /// With `C::Supply` in the result, a type that is no context would be two errors.
    pub fn and<C: Context<Kind, Supply = Last>, Kind, Last>(self) -> Params<(P, Last)> {
        Params(PhantomData)
    }

    pub fn show<M: Manager, S, V: ContextVisitor<M, S>>(
        self,
        visitor: V,
        caller: Caller<M, S, P>,
    ) -> V::Output {
        visitor.visit::<P>(caller)
    }
}
