"""An OS2L receiver that announces itself, or a browser for daemons.

It multicasts: run it only in a network namespace of the test's own.
"""
import socket
import sys
import threading

from zeroconf import (ServiceBrowser, ServiceInfo, ServiceStateChange,
                      Zeroconf)

LOOPBACK = "127.0.0.1"


def receive(network: Zeroconf, name: str) -> None:
    """Prints each object that it is sent."""
    server = socket.create_server((LOOPBACK, 0))
    kind = "_os2l._tcp.local."
    network.register_service(ServiceInfo(
        kind, f"{name}.{kind}", port=server.getsockname()[1],
        addresses=[socket.inet_aton(LOOPBACK)], server="desk.local."))
    connection, _ = server.accept()
    while data := connection.recv(4096):
        print(data.decode().replace("}", "}\n"), end="")


def tell(zeroconf: Zeroconf, service_type: str, name: str,
         state_change: ServiceStateChange) -> None:
    if state_change is ServiceStateChange.Removed:
        print("gone")
    elif state_change is ServiceStateChange.Added:
        if info := zeroconf.get_service_info(service_type, name):
            print(f"found {info.parsed_addresses()[0]}:{info.port}")


def main() -> None:
    network = Zeroconf(interfaces=[LOOPBACK])
    if sys.argv[1] == "receive":
        receive(network, sys.argv[2])
    else:
        ServiceBrowser(network, "_tactus._udp.local.", handlers=[tell])
        threading.Event().wait()


if __name__ == "__main__":
    main()
