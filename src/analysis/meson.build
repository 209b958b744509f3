analysis_dep = declare_dependency(dependencies: [import_dep, model_dep, aggregate_dep])
