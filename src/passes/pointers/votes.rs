//! Settles disagreements between bodies about what a place points to.

use super::pointees::Place;
use crate::ir::TypeId;

#[derive(Clone, Copy)]
pub struct Vote {
    pub place: Place,
    pub pointee: TypeId,
    pub weight: Weight,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    One,
    /// A function of another module whose callers disagree is likely to take `void *`.
    Veto,
    /// A function that dereferences a parameter knows better than its callers.
    Final,
}

/// A running majority: constant memory per place, and the same winner at any thread count.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    leader: Option<TypeId>,
    lead: u32,
    is_final: bool,
}

impl Tally {
    /// A tally that no vote changes, if there is a pointee.
    pub fn settled(pointee: Option<TypeId>) -> Self {
        Self { leader: pointee, lead: 0, is_final: pointee.is_some() }
    }

    pub fn winner(self) -> Option<TypeId> {
        self.leader
    }

    #[inline]
    pub fn count(&mut self, Vote { pointee, weight, .. }: Vote) {
        match weight {
            _ if self.is_final => {}
            Weight::Final => *self = Self::settled(Some(pointee)),
            _ if self.lead == 0 || self.leader == Some(pointee) => {
                (self.leader, self.lead) = (Some(pointee), self.lead + 1)
            }
            Weight::Veto => *self = Self::settled(Some(TypeId::I8)),
            Weight::One => self.lead -= 1,
        }
    }
}
