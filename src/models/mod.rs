//! Every estimation method, behind one interface.
