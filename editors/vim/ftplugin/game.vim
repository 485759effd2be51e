if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:# commentstring=#\ %s
" :make checks the file, and goes to the first mistake.
setlocal makeprg=gameplay\ check\ %:S
setlocal errorformat=%f:%l:%c:\ %trror:\ %m,%f:%l:%c:\ %tarning:\ %m

let b:undo_ftplugin = 'setlocal comments< commentstring< makeprg< errorformat<'
