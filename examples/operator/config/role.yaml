---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: gcp-operator
rules:
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
  - get
  - update
- apiGroups:
  - gcp.example.com
  resources:
  - gcpresources
  verbs:
  - get
  - list
  - update
  - watch
- apiGroups:
  - gcp.example.com
  resources:
  - gcpresources/status
  verbs:
  - patch
  - update
