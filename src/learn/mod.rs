//! Networks, clustering and search. Nothing here knows about software effort.
