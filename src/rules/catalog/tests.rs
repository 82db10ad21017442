//! What must hold of the rules as a whole.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::{EXAMPLES, example};
use crate::rules::all;
use crate::version::Feature;

#[test]
fn ids_are_distinct_and_easy_to_type() {
    let mut seen = BTreeSet::new();
    for rule in all() {
        assert!(seen.insert(rule.id), "two rules are called {}", rule.id);
        assert!(rule.id.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-')), "{}", rule.id);
    }
}

#[test]
fn each_feature_has_a_rule() {
    let covered: Vec<_> = all().flat_map(|rule| rule.applies.features()).collect();
    let left: Vec<_> = Feature::VARIANTS.iter().filter(|own| !own.is_encoding() && !covered.contains(own)).collect();
    assert!(left.is_empty(), "no rule names {left:?}");
}

/// tests/rules checks that the file triggers the rule.
#[test]
fn each_rule_has_a_test_file() {
    let left: Vec<_> = all().filter(|rule| example(rule).is_none()).map(|rule| rule.id).collect();
    assert!(left.is_empty(), "tests/files has nothing for {left:?}");
}

#[test]
fn each_test_file_has_a_rule() {
    let left: Vec<_> = EXAMPLES.iter().map(|own| own.id).filter(|&id| all().all(|rule| rule.id != id)).collect();
    assert!(left.is_empty(), "no rule is called {left:?}");
}
