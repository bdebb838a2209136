executable('edit', 'edit.c', dependencies: plugin)
