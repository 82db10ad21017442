//! An append-only table that gives equal things one number, and that threads can add to together.
//!
//! Numbers given out in parallel depend on timing. Nothing that reaches the output may be ordered by them.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{PoisonError, RwLock};

use hashbrown::{DefaultHashBuilder, HashTable};

pub struct Interner<T> {
    items: boxcar::Vec<T>,
    numbers: RwLock<HashTable<(u64, u32)>>,
    /// By hash, one more than a number that was asked for lately. Even a read lock makes threads fight over its cache line.
    recent: Box<[AtomicU32]>,
    hasher: DefaultHashBuilder,
}

const RECENT: usize = 1 << 10;

fn nothing_recent() -> Box<[AtomicU32]> {
    (0..RECENT).map(|_| AtomicU32::new(0)).collect()
}

impl<T> Interner<T> {
    #[inline(always)]
    pub fn get(&self, number: u32) -> &T {
        &self.items[number as usize]
    }

    /// Exact only while no other thread is adding.
    pub fn len(&self) -> usize {
        self.items.count()
    }

    /// Adds an item that is equal to no other.
    pub fn push(&self, item: T) -> u32 {
        self.items.push(item) as u32
    }

    /// The number of the item that stands for `key`. The first time, `make` builds it.
    pub fn intern<K: Hash + PartialEq>(&self, key: K, key_of: fn(&T) -> &K, make: impl FnOnce(K) -> T) -> u32 {
        let hash = self.hasher.hash_one(&key);
        let recent = &self.recent[hash as usize % RECENT];
        if let Some(number) =
            recent.load(Ordering::Acquire).checked_sub(1).filter(|&number| *key_of(self.get(number)) == key)
        {
            return number;
        }
        let number = self.intern_with_lock(hash, key, key_of, make);
        recent.store(number + 1, Ordering::Release);
        number
    }

    fn intern_with_lock<K: PartialEq>(
        &self,
        hash: u64,
        key: K,
        key_of: fn(&T) -> &K,
        make: impl FnOnce(K) -> T,
    ) -> u32 {
        let find = |numbers: &HashTable<(u64, u32)>| {
            numbers.find(hash, |&(_, number)| *key_of(self.get(number)) == key).map(|&(_, number)| number)
        };
        if let Some(number) = find(&self.numbers.read().unwrap_or_else(PoisonError::into_inner)) {
            return number;
        }
        let mut numbers = self.numbers.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(number) = find(&numbers) {
            return number;
        }
        let number = self.push(make(key));
        numbers.insert_unique(hash, (hash, number), |&(hash, _)| hash);
        number
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            items: boxcar::Vec::new(),
            numbers: RwLock::default(),
            recent: nothing_recent(),
            hasher: DefaultHashBuilder::default(),
        }
    }
}

impl<T: Clone> Clone for Interner<T> {
    fn clone(&self) -> Self {
        let numbers = self.numbers.read().unwrap_or_else(PoisonError::into_inner).clone();
        Self {
            items: self.items.clone(),
            numbers: RwLock::new(numbers),
            recent: nothing_recent(),
            hasher: self.hasher.clone(),
        }
    }
}
