/// A running hash, which shows whether the same hooks ran in the same order.
#[derive(Default)]
pub struct Hash(pub u32);

impl Hash {
    /// Multiplies the hash by 31 and adds `value`, both wrapping.
    pub fn mix(&mut self, value: u32) {
        self.0 = self.0.wrapping_mul(31).wrapping_add(value);
    }
}
