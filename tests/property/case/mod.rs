//! Situations that a run must meet, lest it pass for want of trying.

mod groups;

use statemachine::Step;

use crate::trace::Hook;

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

    AnswerReadsSelf,
    ParentsAnswerReadsSelf,
    QueryGoesThrough,
    OpenCoverAnswers,
    BareThrough(Hook),

    DecidesBeforeUpdate,
    DecidesByHand,
    DecidesAfter(Step),
    DecidesAfterDecision,
    DecidesAgain,
    NeverSettles,

    DecidesToPushAgain,
    DecidedPushStands,
    DecidesAfterReceiveTakesEdge,

    TimerWaits,
    TimeIsJustUp,
    TimeOvershoots,
    TimeSaturates,
    TimeLoaded,
    HookSetsTime,
    HookGoesBeforeTimer,
    OtherUpdateLeavesTime,

    SpareTimeKept,
    SpareTimeWouldUseUpTimer,
    NoSpareTimeIfDueBefore,

    SpareTimeForParent,
    SpareTimeSkipsRunningTimer,
    SpareTimeAfterDecisions,
    SpareTimeWhilePaused,

    OnceWhenNeeded,
    OnceIsKept,
    OnceOnArrival,
    OnceRestarts,

    TimeStandsStill,
    TimerRestartsOnPush,
    TimerPushWaits,
    TimerPushWaitsThoughOpen,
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
    RefusedUnderOverlay,
    OverlayLoaded,
    SecondOverlayRefused,
    OverlayGetsTurn,
    TwoLayersStep,

    SecondHit(Step),
    TriggerIsNoSecondHit,
    AnyGotoUnderOverlay,

    WhenOnArrival,
    WhenReadsArgument,
    WhensEndAtArgument,
    HookGoesBeforeOn,
    OnFollowsStay,
    OnConsumesEvent,
    HookTakesTriggersEdge,
    PlainEdgeGoesBeforeTriggers,
    NoImpl,

    OnStaysInUpdate,
    TimerFollowsOn,
    TimerStaysDue,

    DecidedChildStands,
    DecidedChildWithFieldsRestarts,
    WhenHoldsChild,
    HeldChildEndsList,
    WhenInAfterRestartsChild,

    WhenPushWaits,
    UpdatePushWaits,
    TriggerPushesUnderOverlay,

    AnyBeforeUpdate(Step),
    AnyGetsEvent,
    AnyTriggerRefused,
    AnyWhenFindsTarget,
    AnyWhenIsHidden,

    AnyPushIsNotHidden,
    AnyPushHidesNothing,
    AnyPushWaitsForDecisions,
    AnyTriggerUnderOverlay,

    HistoryInContext,
    HistoryInParent,
    HistoryInSelf,
    HistoryHoldsStranger,
    HistoryIgnoredFromWithin,
    HistoryReadAtStart,

    ParentDecidesFirst,
    PausedLayerDecides,
    NotAskedWhilePaused,
    DecideFailsAfterStep,
    TimerRestartsOnGoto,
    ChildStaysPaused,
    WindowGetsTurn,
    ValueFails,
}
