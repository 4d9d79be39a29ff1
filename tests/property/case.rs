//! Situations that a run must meet, lest it pass for want of trying.

use statemachine::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    EventUnhandled,
    CallWhileStopped,
    SourceMissing,
    AnyEdgeMissing,
    ValidStack,
    InvalidStack,
    StartingAt,
    StateTakesEdgeOfAny,

    OwnEdgeGoesBeforeAny,
    AnyStateSkipsOwnEdge,

    HookFails,
    ReceiveFails,

    ReceiveStays,
    EdgeByThrough,
    EdgeByApplyWhilePaused,
    EdgeByReceive,
    Paused(Step),

    GotoDescendant,
    GotoAncestor,
    ConvertParent,
    UnitParentEntered,
    ParentTakesEdge,

    ParentReceives,
    LayersAboveStay,
    ParentsResumeAfterLayersExit,
    ParentsResumeAfterReceive,

    DefaultParentEntered,
    HookAnswers,
    VariantAnswers,
    ParentAnswers,
    DefaultAnswers,

    DecidesBeforeUpdate,
    DecidesByHand,
    DecidesAfter(Step),
    DecidesAfterDecision,
    NotAskedTwice,

    DecidesToPushAgain,
    DecidesAfterReceiveTakesEdge,

    TimerWaits,
    TimeIsJustUp,
    TimeOvershoots,
    TimeSaturates,
    TimeLoaded,
    HookSetsTime,
    HookGoesBeforeTimer,
    OtherUpdateLeavesTime,

    TimeStandsStill,
    TimerRestartsOnPush,
    TimerPushWaits,
    PausedTimerFires,

    UpdateWhilePaused,
    EventWhilePaused,
    EventConsumedAbove,
    EdgeWhilePaused,
    ReachedBothWays,

    OverlayRefused,
    OverlayOnOverlay,
    OverlayKeepsItsPush,
    OverlayStepsUnderOverlay,
    UnderOverlay(Step),
    ReceivesUnderOverlay,
    LayersBetweenStepAndOverlay,
    ResetRefusedUnderOverlay,
    OverlayLoaded,
    SecondOverlayRefused,

    ParentDecidesFirst,
    PausedLayerDecides,
    NotAskedWhilePaused,
    DecideFailsAfterStep,
    TimerRestartsOnGoto,
    ChildStaysPaused,
}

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
        Self::NotAskedTwice,
    ];

    /// For a machine with `decide` and `push`.
    pub const DECISIONS_ON_STACK: &[Self] = &[
        Self::DecidesAfter(Step::Push),
        Self::DecidesAfter(Step::Pop),
        Self::DecidesToPushAgain,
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

    /// For a machine whose timers push, and run while paused.
    pub const TIME_ON_STACK: &[Self] = &[
        Self::TimeStandsStill,
        Self::TimerRestartsOnPush,
        Self::TimerPushWaits,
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
        Self::ResetRefusedUnderOverlay,
        Self::OverlayLoaded,
        Self::SecondOverlayRefused,
    ];

    /// For a machine that has all of the above at once.
    pub const MIXED: &[Self] = &[
        Self::ParentDecidesFirst,
        Self::PausedLayerDecides,
        Self::NotAskedWhilePaused,
        Self::DecideFailsAfterStep,
        Self::TimerRestartsOnGoto,
        Self::ChildStaysPaused,
    ];
}
