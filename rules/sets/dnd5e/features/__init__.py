"""5e's feats, traits, spells and items, each as one `Feature`. Close kin share a file."""
