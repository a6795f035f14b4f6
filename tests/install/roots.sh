# shellcheck shell=bash
# Minimal Debian roots, each with a user who has sudo, and no sound card. All of this needs root.
caches=${XDG_CACHE_HOME:-$HOME/.cache}/tactus

# debian_sources RELEASE prints that release's apt sources at this machine's mirrors, the main one first.
debian_sources() {
  local here
  here=$(lsb_codename)
  # shellcheck disable=SC2016 # apt expands these.
  apt-get indextargets --format 'deb $(REPO_URI) $(CODENAME) main' 'Origin: Debian' 'Created-By: Packages' |
    sed -nE "s/ $here((-updates|-security)? main)\$/ $1\1/p" | sort -u -k 3,3 | grep . ||
    fail "apt knows no Debian mirror here; run apt-get update on a Debian machine"
}

lsb_codename() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# inside ROOT USER COMMAND runs a shell command in that user's home, with the variables in `passed`, and with
# the folder `kept`, if one is named, as /var/cache/kept.
# Its mounts and processes are in namespaces of their own, and end with it. It is not a chroot, in which the
# kernel would refuse the user namespaces that tests make. The kernel's settings are read-only there, since a package
# would apply its own to this machine.
inside() {
  local home=/home/$2
  [[ $2 != root ]] || home=/root
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare --mount --propagation private --pid --ipc --fork --kill-child bash -euc '
    mount --bind "$1" "$1"
    cd "$1"
    [[ -z $2 ]] || mount --mkdir --bind "$2" var/cache/kept
    shift 2
    mount -t proc proc proc
    mount --bind -o ro proc/sys proc/sys
    mount -t sysfs -o ro sysfs sys
    mount -t tmpfs -o mode=755 tmpfs dev
    for node in null zero full random urandom tty; do cp -a "/dev/$node" dev/; done
    mkdir -m 1777 dev/shm dev/pts
    mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
    ln -s pts/ptmx /proc/self/fd dev/
    ln -s fd/0 dev/stdin && ln -s fd/1 dev/stdout && ln -s fd/2 dev/stderr
    pivot_root . mnt
    hash -r
    umount --lazy /mnt
    "$@"
    exit' - "$1" "$kept" setpriv "--reuid=$2" "--regid=$2" --init-groups env -i -C "$home" "HOME=$home" "USER=$2" \
    "PATH=$([[ $2 != root ]] || echo /usr/sbin:/sbin:)/usr/bin:/bin" "${passed[@]}" bash -euo pipefail -c "$3" </dev/null
}
passed=()
kept=

# make_base ROOT RELEASE
make_base() {
  local sources mirror suite proxy=
  sources=$(debian_sources "$2")
  read -r _ mirror suite _ <<<"$sources"
  eval "$(apt-config shell proxy Acquire::http::Proxy)"
  install_packages debootstrap
  say "making a minimal Debian $suite in $1"
  rm -rf "$1.new"
  http_proxy=${proxy:-${http_proxy:-}} unshare --mount --propagation private \
    debootstrap --variant=minbase --include=sudo "$suite" "$1.new" "$mirror" >"$1.log" 2>&1 ||
    fail "debootstrap failed; see $1.log"
  echo "$sources" >"$1.new/etc/apt/sources.list"
  cp /etc/hosts /etc/resolv.conf "$1.new/etc/"
  # No package may start a service, which would be on this machine's network.
  printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$1.new/usr/sbin/policy-rc.d"
  echo force-unsafe-io >"$1.new/etc/dpkg/dpkg.cfg.d/no-sync"
  echo 'user ALL=(ALL) NOPASSWD: ALL' >"$1.new/etc/sudoers.d/user"
  inside "$1.new" root 'useradd --create-home --shell /bin/bash user'
  mv "$1.new" "$1"
}

# new_root ROOT RELEASE makes ROOT anew, with no more packages than debootstrap gives.
new_root() {
  local base=$caches/roots/$2
  mkdir -p "$caches/roots" "$(dirname "$1")"
  (
    flock 9
    [[ -d $base ]] || make_base "$base" "$2"
  ) 9<"$caches/roots"
  rm -rf "$1" "$1.new"
  cp -a "$base" "$1.new"
  # It has this machine's mirror, and so needs this machine's settings for it. A snapshot's lists are out of date.
  apt-config dump Acquire::http::Proxy Acquire::Check-Valid-Until >"$1.new/etc/apt/apt.conf.d/mirror"
  mv "$1.new" "$1"
}

# bring_source ROOT gives the user a new copy of the checkout, with nothing built.
bring_source() {
  rm -rf "$1/home/user/tactus"
  copy_source "$1/home/user/tactus"
  inside "$1" root 'chown -R user: /home/user/tactus'
}

# keep_objects FOLDER ROOT has the user's builds keep their ccache in that folder of this machine.
keep_objects() {
  kept=$1
  mkdir -p "$kept"
  inside "$2" root 'chown -R user: /var/cache/kept'
  passed+=(CCACHE_DIR=/var/cache/kept CCACHE_BASEDIR=/home/user/tactus CCACHE_NOHASHDIR=1)
}

# apt_install ROOT PACKAGE...
apt_install() {
  inside "$1" user "sudo apt-get -qq update &&
    sudo DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends ${*:2} >/dev/null"
}
