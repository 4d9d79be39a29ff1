use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_state::state::States;
use statemachine::__private::Below;
use statemachine::{Machine, Manager};

use crate::audience::StateTypes;
use crate::directory::Listed;
use crate::hooks::Hooks;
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
    Manager<Machine: Machine<Id: Listed>> + Component<Mutability = Mutable> + Default
{
    #[doc(hidden)]
    type Below: Below<Self::Machine>;

    #[doc(hidden)]
    fn tracked(&mut self) -> &mut Tracked<Self::Machine, Self::Below>;

    /// Adds each state's type, in the order of declaration.
    #[doc(hidden)]
    fn state_types(types: &mut StateTypes);

    #[doc(hidden)]
    fn hooks() -> Hooks<Self>;
}

/// A [`BevyManager`] that is a resource, and whose id is one of Bevy's `States`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the manager of a machine of screens",
    label = "expected a manager, such as `ScreenMachine` for `enum Screen`",
    note = "write `#[machine(bevy, derive(Resource), id(derive(States)))]`"
)]
pub trait ScreensManager: BevyManager<Machine: Machine<Id: States>> + Resource {}

#[diagnostic::do_not_recommend]
impl<M: BevyManager<Machine: Machine<Id: States>> + Resource> ScreensManager for M {}

pub type Id<M> = <<M as Manager>::Machine as Machine>::Id;
