//! A rule's test names a target or two. What it emits has to suit all the others as well.

use crate::promise;
use crate::rule_file::RuleFile;

#[test]
fn the_input_of_each_rule_keeps_the_promise_for_every_target() {
    let first = promise::options(0).target;
    let target_count = (1..).find(|&selector| promise::options(selector).target == first).unwrap();
    RuleFile::check_all(|file| {
        // Those are made to exhaust the budget, which takes seconds.
        if file.cases[0].id == "size-limits" {
            return Ok(());
        }
        for mut options in (0..target_count).map(promise::options) {
            options.from = file.cases[0].options.from;
            _ = promise::convert_or_explain(&file.input, &options);
        }
        Ok(())
    });
}
