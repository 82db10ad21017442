//! Parses the name of a release. This is not in `version`, because an error can hold a report, which names releases.
