vendors: [agents]
builtins: off
check:
  # The example has stale text on purpose.
  ignore: [examples/]
