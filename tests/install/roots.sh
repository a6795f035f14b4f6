# shellcheck shell=bash
# Minimal Debian roots, each with a user who has sudo, and no sound card. All of this needs root.

# Prints "URI SUITE" for each of Debian's own sources in this machine's apt settings, the main suite first.
debian_sources() {
  # shellcheck disable=SC2016 # apt expands these.
  apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Origin: Debian' 'Created-By: Packages' |
    grep -E " $(lsb_codename)(-updates|-security)?\$" | sort -u -k 2,2
}

lsb_codename() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# inside ROOT USER COMMAND runs a shell command in that user's home, with the variables in `passed`.
# Its mounts and processes are in namespaces of their own, and end with it. It is not a chroot, in which the
# kernel would refuse the user namespaces that tests make.
inside() {
  local home=/home/$2
  [[ $2 != root ]] || home=/root
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare --mount --propagation private --pid --ipc --fork --kill-child bash -euc '
    mount --bind "$1" "$1"
    cd "$1"
    shift
    mount -t proc proc proc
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
    exit' - "$1" setpriv "--reuid=$2" "--regid=$2" --init-groups env -i -C "$home" "HOME=$home" "USER=$2" \
    "PATH=$([[ $2 != root ]] || echo /usr/sbin:/sbin:)/usr/bin:/bin" "${passed[@]}" bash -euo pipefail -c "$3" </dev/null
}
passed=()

# make_base ROOT
make_base() {
  local sources mirror suite proxy=
  sources=$(debian_sources) || fail "apt knows no Debian mirror here; run apt-get update on a Debian machine"
  read -r mirror suite <<<"$sources"
  eval "$(apt-config shell proxy Acquire::http::Proxy)"
  say "making a minimal Debian $suite in $1"
  rm -rf "$1.new"
  http_proxy=${proxy:-${http_proxy:-}} unshare --mount --propagation private \
    debootstrap --variant=minbase --include=sudo "$suite" "$1.new" "$mirror" >"$1.log" 2>&1 ||
    fail "debootstrap failed; see $1.log"
  awk '{ print "deb", $0, "main" }' <<<"$sources" >"$1.new/etc/apt/sources.list"
  [[ -z $proxy ]] || echo "Acquire::http::Proxy \"$proxy\";" >"$1.new/etc/apt/apt.conf.d/proxy"
  cp /etc/hosts /etc/resolv.conf "$1.new/etc/"
  # No package may start a service, which would be on this machine's network.
  printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$1.new/usr/sbin/policy-rc.d"
  echo force-unsafe-io >"$1.new/etc/dpkg/dpkg.cfg.d/no-sync"
  echo 'user ALL=(ALL) NOPASSWD: ALL' >"$1.new/etc/sudoers.d/user"
  inside "$1.new" root 'useradd --create-home --shell /bin/bash user'
  mv "$1.new" "$1"
}

# make_root FOLDER NAME makes FOLDER/NAME, unless it is there.
make_root() {
  [[ -d $1/base ]] || make_base "$1/base"
  [[ ! -d $1/$2 ]] || return 0
  rm -rf "$1/$2.new"
  cp -a "$1/base" "$1/$2.new"
  mv "$1/$2.new" "$1/$2"
}

# apt_install ROOT PACKAGE...
apt_install() {
  inside "$1" user "sudo apt-get -qq update &&
    sudo DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends ${*:2} >/dev/null"
}

# give ROOT PATH gives the user what is at that path in their home.
give() { inside "$1" root "chown -R user: /home/user/$2"; }
