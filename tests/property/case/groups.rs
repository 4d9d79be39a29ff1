//! The cases that go with each feature of a machine.

use statemachine::Step;

use super::Case;
use crate::trace::Hook;

impl Case {
    /// For every machine.
    pub const BASIC: &[Self] = &[
        Self::EventUnhandled,
        Self::CallWhileStopped,
        Self::SourceMissing,
        Self::AnyEdgeMissing,
        Self::ValidStack,
        Self::InvalidStack,
        Self::StartingAt,
        Self::StateTakesEdgeOfAny,
    ];

    /// For a machine in which a state declares an edge that `any(..)` has too.
    pub const REPEATED_EDGE: &[Self] = &[Self::OwnEdgeGoesBeforeAny, Self::AnyStateSkipsOwnEdge];

    /// For a machine with `error`.
    pub const FAILURE: &[Self] = &[Self::HookFails, Self::ReceiveFails];

    /// For a machine with `push`.
    pub const STACK: &[Self] = &[
        Self::ReceiveStays,
        Self::EdgeByThrough,
        Self::EdgeByApplyWhilePaused,
        Self::EdgeByReceive,
        Self::Paused(Step::Goto),
        Self::Paused(Step::Push),
        Self::Paused(Step::Pop),
        Self::Paused(Step::Reset),
        Self::Paused(Step::Quit),
    ];

    /// For a machine with `children`.
    pub const HIERARCHY: &[Self] = &[
        Self::GotoDescendant,
        Self::GotoAncestor,
        Self::ConvertParent,
        Self::UnitParentEntered,
        Self::ParentTakesEdge,
    ];

    /// For a machine whose parents push.
    pub const PAUSED_PARENTS: &[Self] = &[
        Self::ParentReceives,
        Self::LayersAboveStay,
        Self::ParentsResumeAfterLayersExit,
        Self::ParentsResumeAfterReceive,
    ];

    /// For a machine whose parents have a `Default`, and whose query has a default.
    pub const DEFAULTS: &[Self] = &[
        Self::DefaultParentEntered,
        Self::HookAnswers,
        Self::VariantAnswers,
        Self::ParentAnswers,
        Self::DefaultAnswers,
    ];

    /// For a machine with `decide`.
    pub const DECISIONS: &[Self] = &[
        Self::DecidesBeforeUpdate,
        Self::DecidesByHand,
        Self::DecidesAfter(Step::Goto),
        Self::DecidesAfter(Step::Reset),
        Self::DecidesAfterDecision,
        Self::DecidesAgain,
        Self::NeverSettles,
    ];

    /// For a machine with `decide` and `push`.
    pub const DECISIONS_ON_STACK: &[Self] = &[
        Self::DecidesAfter(Step::Push),
        Self::DecidesAfter(Step::Pop),
        Self::DecidesToPushAgain,
        Self::DecidedPushStands,
        Self::DecidesAfterReceiveTakesEdge,
    ];

    /// For a machine with a `clock`.
    pub const TIME: &[Self] = &[
        Self::TimerWaits,
        Self::TimeIsJustUp,
        Self::TimeOvershoots,
        Self::TimeSaturates,
        Self::TimeLoaded,
        Self::HookSetsTime,
        Self::HookGoesBeforeTimer,
        Self::OtherUpdateLeavesTime,
    ];

    /// For a machine whose clock is a parameter.
    pub const SPARE_TIME: &[Self] = &[
        Self::SpareTimeKept,
        Self::SpareTimeWouldUseUpTimer,
        Self::NoSpareTimeIfDueBefore,
        Self::SpareTimeSkipsRunningTimer,
    ];

    /// For such a machine with a `once` on a state that outlasts its own edge.
    pub const ONCE: &[Self] =
        &[Self::OnceWhenNeeded, Self::OnceIsKept, Self::OnceOnArrival, Self::OnceRestarts];

    /// For a machine whose timers push, and run while paused and under overlays.
    pub const TIME_ON_STACK: &[Self] = &[
        Self::TimeStandsStill,
        Self::TimerRestartsOnPush,
        Self::TimerPushWaits,
        Self::TimerPushWaitsThoughOpen,
        Self::TriggerPushesUnderOverlay,
        Self::SpareTimeWhilePaused,
        Self::PausedTimerFires,
    ];

    /// For a machine with `while_paused`.
    pub const WHILE_PAUSED: &[Self] = &[
        Self::UpdateWhilePaused,
        Self::EventWhilePaused,
        Self::EventConsumedAbove,
        Self::EdgeWhilePaused,
        Self::ReachedBothWays,
    ];

    /// For a machine with two overlays, of which one pushes.
    pub const OVERLAYS: &[Self] = &[
        Self::OverlayRefused,
        Self::OverlayOnOverlay,
        Self::OverlayKeepsItsPush,
        Self::OverlayStepsUnderOverlay,
        Self::UnderOverlay(Step::Goto),
        Self::UnderOverlay(Step::Push),
        Self::UnderOverlay(Step::Pop),
        Self::UnderOverlay(Step::Reset),
        Self::UnderOverlay(Step::Quit),
        Self::ReceivesUnderOverlay,
        Self::LayersBetweenStepAndOverlay,
        Self::RefusedUnderOverlay,
        Self::OverlayLoaded,
        Self::SecondOverlayRefused,
        Self::OverlayGetsTurn,
        Self::TwoLayersStep,
    ];

    /// For a machine with a bare `through`, and a `through` that names a query.
    pub const THROUGH: &[Self] = &[
        Self::QueryGoesThrough,
        Self::OpenCoverAnswers,
        Self::BareThrough(Hook::Update),
        Self::BareThrough(Hook::Physics),
        Self::BareThrough(Hook::Event),
        Self::BareThrough(Hook::Who),
        Self::BareThrough(Hook::Pose),
    ];

    /// For a machine with `when` and `on`, and a state without an impl.
    pub const TRIGGERS: &[Self] = &[
        Self::WhenOnArrival,
        Self::WhenReadsArgument,
        Self::WhensEndAtArgument,
        Self::HookGoesBeforeOn,
        Self::OnFollowsStay,
        Self::OnConsumesEvent,
        Self::HookTakesTriggersEdge,
        Self::PlainEdgeGoesBeforeTriggers,
        Self::NoImpl,
    ];

    /// For a machine with an `on(update, stay)` beside an `after`, and an `after` of `when`s alone.
    pub const TRIGGERS_IN_TIME: &[Self] =
        &[Self::OnStaysInUpdate, Self::TimerFollowsOn, Self::TimerStaysDue];

    /// For a machine whose parents choose a child by `decide`, by `when` and by `after`.
    pub const CHOSEN_CHILDREN: &[Self] = &[
        Self::DecidedChildStands,
        Self::DecidedChildWithFieldsRestarts,
        Self::WhenHoldsChild,
        Self::HeldChildEndsList,
        Self::WhenInAfterRestartsChild,
    ];

    /// For a machine in which a `when` and an update's `on` push.
    pub const TRIGGERS_ON_STACK: &[Self] = &[Self::WhenPushWaits, Self::UpdatePushWaits];

    /// For a machine with `when` and `on` in `any(..)`.
    pub const TRIGGERS_IN_ANY: &[Self] = &[
        Self::AnyBeforeUpdate(Step::Goto),
        Self::AnyBeforeUpdate(Step::Quit),
        Self::AnyGetsEvent,
        Self::AnyTriggerRefused,
        Self::AnyWhenFindsTarget,
        Self::AnyWhenIsHidden,
    ];

    /// For a machine in which those open overlays, and act beneath them.
    pub const OVERLAYS_BY_ANY: &[Self] = &[
        Self::AnyBeforeUpdate(Step::Push),
        Self::AnyPushIsNotHidden,
        Self::AnyPushHidesNothing,
        Self::AnyPushWaitsForDecisions,
        Self::AnyTriggerUnderOverlay,
        Self::AnyGotoUnderOverlay,
    ];

    /// For a machine with a `history` in the context, and one in a lending parent.
    pub const HISTORY: &[Self] = &[
        Self::HistoryInContext,
        Self::HistoryInParent,
        Self::HistoryHoldsStranger,
        Self::HistoryIgnoredFromWithin,
        Self::HistoryReadAtStart,
    ];

    /// For a machine that has all of the above at once.
    pub const MIXED: &[Self] = &[
        Self::ParentDecidesFirst,
        Self::PausedLayerDecides,
        Self::NotAskedWhilePaused,
        Self::DecideFailsAfterStep,
        Self::TimerRestartsOnGoto,
        Self::ChildStaysPaused,
        Self::WindowGetsTurn,
        Self::ValueFails,
    ];
}
