ui_sources += files(
  'invitation-dialog.c',
  'invitation.c',
  'join-dialog.c',
  'join.c',
  'table-bar.c',
  'table.c',
)
ui_sources += gnome.compile_resources('friend-resources', 'friend.gresource.xml',
  c_name: 'dama_friend')

qr_code = static_library('qr-code', 'qr-code.c',
  c_args: '-DDAMA_HAVE_QRENCODE=@0@'.format(qrencode_dep.found().to_int()),
  dependencies: [base_dep, adwaita_dep, qrencode_dep])
