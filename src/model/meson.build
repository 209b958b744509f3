model_sources = files(
  'mg-gauge.c',
  'mg-layout.c',
  'mg-list-file.c',
  'mg-model-summary.c',
  'mg-model.c',
  'mg-namesakes.c',
  'mg-operator.c',
  'mg-pieces.c',
  'mg-producer-set.c',
  'mg-producer-tree.c',
  'mg-reslice.c',
  'mg-selection.c',
  'mg-state-types.c',
  'mg-statistics.c',
  'mg-suggest.c',
  'mg-tree-cluster.c',
  'mg-tree-draft.c',
  'mg-tree-file.c',
  'mg-variables.c',
  'operators/mg-event-count.c',
  'operators/mg-state-inclusive.c',
  'operators/mg-state-mean.c',
  'operators/mg-state-sum-normalized.c',
  'operators/mg-state-sum-type-pushpop.c',
  'operators/mg-state-sum-type.c',
  'operators/mg-state-sum.c',
  'operators/mg-variable.c',
)

subdir('details')

model_dep = declare_dependency(
  link_with: static_library('margay-model', model_sources, dependencies: trace_dep),
  dependencies: trace_dep,
)
