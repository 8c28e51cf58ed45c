//! Tables of finished projects.
