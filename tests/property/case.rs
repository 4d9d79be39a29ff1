//! Situations that a run must meet, lest it pass for want of trying.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    EventUnhandled,
    CallWhileStopped,
    SourceMissing,
    AnyEdgeMissing,
    ValidStack,
    InvalidStack,

    HookFails,
    ReceiveFails,
    ReceiveStays,

    EdgeByThrough,
    EdgeByApplyWhilePaused,
    EdgeByReceive,
    PausedGoto,
    PausedPush,
    PausedPop,
    PausedReset,
    PausedQuit,

    GotoDescendant,
    GotoAncestor,
    ConvertParent,
    MissingParentEntered,
    ParentReceives,
    LayersAboveStay,
    ParentsResumeAfterLayersExit,
    ParentsResumeAfterReceive,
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
    ];

    /// For a machine with `error`.
    pub const FAILURE: &[Self] = &[Self::HookFails, Self::ReceiveFails];

    /// For a machine with `push`.
    pub const STACK: &[Self] = &[
        Self::ReceiveStays,
        Self::EdgeByThrough,
        Self::EdgeByApplyWhilePaused,
        Self::EdgeByReceive,
        Self::PausedGoto,
        Self::PausedPush,
        Self::PausedPop,
        Self::PausedReset,
        Self::PausedQuit,
    ];

    /// For a machine with `children`.
    pub const HIERARCHY: &[Self] = &[
        Self::GotoDescendant,
        Self::GotoAncestor,
        Self::ConvertParent,
        Self::MissingParentEntered,
    ];

    /// For a machine whose parents push.
    pub const PAUSED_PARENTS: &[Self] = &[
        Self::ParentReceives,
        Self::LayersAboveStay,
        Self::ParentsResumeAfterLayersExit,
        Self::ParentsResumeAfterReceive,
    ];
}
