use std::fmt::{self, Display};

/// The kinds of edge that lead to a state. All that the proofs ask of one is answered here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    Goto,
    Push,
    Reset,
}

impl Verb {
    pub fn from_word(word: &str) -> Option<Self> {
        [Self::Goto, Self::Push, Self::Reset].into_iter().find(|verb| verb.facts().0 == word)
    }

    pub fn replaces_layer(self) -> bool {
        self.facts().1 == Some(0)
    }

    pub fn adds_layer(self) -> bool {
        self.facts().1 == Some(1)
    }

    pub fn clears_stack(self) -> bool {
        self.facts().1.is_none()
    }

    /// Its word, and how many layers it adds to the stack, if it keeps that.
    fn facts(self) -> (&'static str, Option<u8>) {
        match self {
            Self::Goto => ("goto", Some(0)),
            Self::Push => ("push", Some(1)),
            Self::Reset => ("reset", None),
        }
    }
}

impl Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts().0)
    }
}
