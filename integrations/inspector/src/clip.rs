//! The start of a text that may be very long.

use std::fmt::{self, Write};

pub struct Clip {
    /// It ends in `…` if some is missing.
    pub text: String,
    /// How many bytes were left out.
    pub excess: usize,
    limit: usize,
}

impl Clip {
    pub fn of(text: fmt::Arguments<'_>, limit: usize) -> Self {
        let mut clip = Self { text: String::new(), excess: 0, limit };
        if clip.write_fmt(text).is_err() || clip.excess > 0 {
            clip.text.push('…');
        }
        clip
    }
}

/// An error would end the formatting early, but would panic a `Debug` impl that unwraps its writes.
impl Write for Clip {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = if self.excess > 0 { 0 } else { self.limit - self.text.len() };
        let end = (0..=room.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        self.text.push_str(&text[..end]);
        self.excess += text.len() - end;
        Ok(())
    }
}
