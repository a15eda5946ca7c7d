#!/usr/bin/env bash
# Runs inside the minimal Debian of install_test.py. No init system runs there, so this starts the
# server as the unit says.
set -euxo pipefail

((BASHPID == 1)) || exit 2 # It purges packages, so it runs only in that test's namespace.

export PATH=/usr/local/bin:/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive
here=$(dirname "$0")
config=/etc/tutti/tutti-server.toml
enabled=/etc/systemd/system/multi-user.target.wants/tutti-server.service
as_tutti=(setpriv --reuid=tutti --regid=tutti --init-groups)
as_nobody=(setpriv --reuid=nobody --regid=nogroup --clear-groups)

apt_get() { apt-get --yes --quiet=2 --no-install-recommends "$@"; }

fails() { ! "$@"; }

unit_command() { sed -n "s/^$1=//p" /lib/systemd/system/tutti-server.service; }

# Sets server, port and key.
start() {
  local output line
  exec {output}< <(exec "$@")
  server=$!
  read -r -t 120 -u "$output" line
  [[ $line =~ ^listening\ port=([0-9]+).*key=([0-9a-f]+) ]]
  port=${BASH_REMATCH[1]} key=${BASH_REMATCH[2]}
}

start_service() { start "${as_tutti[@]}" sh -c "exec $(unit_command ExecStart)"; }

stop() {
  kill "$server"
  wait "$server"
}

play() {
  "${as_nobody[@]}" tuttictl bots --connect "127.0.0.1:$port" --count 4 --level overture --speed 2
}

# The client draws a replay, which takes its libraries, its fonts and the built-in level.
draw() {
  local output display screen
  apt_get install xvfb
  exec {output}< <(exec Xvfb -displayfd 1 -nolisten tcp)
  screen=$!
  read -r -t 120 -u "$output" display
  DISPLAY=:$display HOME=$here tutti render "$1" --time 10 --size 640x360 --out "$here/frame.png"
  test -s "$here/frame.png"
  kill "$screen"
  wait "$screen"
}

check_first_installation() {
  apt_get install "$here"/tutti-server_*.deb
  fails compgen -G '/usr/lib/*/libX11.so*'
  test -L $enabled
  test "$(stat -c %U:%G:%a $config /var/lib/tutti | xargs)" = "root:tutti:640 tutti:tutti:750"

  sed -i '1i bind = "127.0.0.1"\nport = 0\nhttp_port = 0' $config
  start_service
  play
  sed -i '1i name = "Edited"' $config
  "${as_tutti[@]}" sh -c "$(unit_command ExecReload)"
  tutti-serverctl admin status | grep Edited
  fails "${as_nobody[@]}" tutti-serverctl admin status
  fails "${as_nobody[@]}" tuttictl admin status

  sed -i '1i nonsense = 1' $config
  fails "${as_tutti[@]}" sh -c "$(unit_command ExecReload)"
  sed -i 1d $config
  tutti-serverctl admin backup /var/backups/tutti-friday
  (cd /root && tutti-serverctl admin backup tutti-saturday)
  test -f /root/tutti-saturday/SHA256SUMS
  stop
  mv /var/lib/tutti /var/lib/tutti-broken
  tutti-serverctl restore /var/backups/tutti-friday
  tutti-serverctl verify replays --trust "$key" | grep witnessed
  test -z "$(find /var/lib/tutti ! -user tutti)"
}

# The same files, under a higher version.
upgrade_to() {
  dpkg-deb --raw-extract "$here"/tutti-server_*.deb "$here/$1"
  sed -i "s/^Version: .*/&.$1/" "$here/$1/DEBIAN/control"
  dpkg-deb -Znone --build "$here/$1"
  apt_get install "$here/$1.deb"
}

check_upgrades() {
  start_service
  upgrade_to 1
  tutti-serverctl admin status | grep Edited
  stop
  test -L $enabled
  rm $enabled # As `systemctl disable` does.
  upgrade_to 2
  test ! -L $enabled
}

check_packages() {
  check_first_installation
  local first_key=$key kept
  kept=$(sha256sum $config /var/lib/tutti/server.key /var/lib/tutti/replays/*)
  check_upgrades
  apt_get install "$here"/tutti_*.deb
  draw /var/lib/tutti/replays/*.tuttireplay

  apt_get remove tutti-server tutti
  test ! -e /usr/bin/tutti-server
  sha256sum --check <<<"$kept"
  apt_get purge tutti-server
  test ! -e /etc/tutti
  grep -v $config <<<"$kept" | sha256sum --check

  apt_get install "$here"/tutti-server_*.deb
  test -L $enabled
  TUTTI_BIND=127.0.0.1 TUTTI_PORT=0 TUTTI_HTTP_PORT=0 start_service
  test "$key" = "$first_key"
  tutti-serverctl matches | grep Overture
  stop
  apt_get purge tutti-server
  test ! -L $enabled
}

# The arguments are the libraries and fonts to install.
check_prefix() {
  apt_get satisfy "$@"
  cp -r "$here/staged/usr/local/." /usr/local
  install -d -o nobody "$here/data"
  start "${as_nobody[@]}" tutti-server --bind 127.0.0.1 --port 0 --http-port 0 --data "$here/data"
  play
  stop
  tuttictl verify "$here/data/replays" --trust "$key" | grep witnessed
  draw "$here"/data/replays/*.tuttireplay
}

mount -t proc proc /proc
apt_get update
case $1 in
  packages) check_packages ;;
  prefix) check_prefix "${@:2}" ;;
  *) exit 2 ;;
esac
