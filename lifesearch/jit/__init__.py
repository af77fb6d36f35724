"""Hot loops as machine code: `decorator.kernel` marks them, and Python calls them through `kernels`."""
